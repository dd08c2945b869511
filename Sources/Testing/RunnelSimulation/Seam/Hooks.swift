#if os(Linux)
import CRunnelSeam
import CoreFoundation
import Foundation

/// Connects each of the seam's hooks to the model. seam.h says what they are called for.
enum Hooks {
    static func install() {
        seam_install(
            seam_hooks(
                read_clock: { thread, isWall, time in answer(thread, time) { $0.readTime(isWall: isWall) } },
                read_date: { thread, date in answer(thread, date) { $0.readClock()?.date } },
                read_sleep_clock: { thread, uptime in answer(thread, uptime) { $0.readSleepClock() } },
                sleep: { thread, seconds in offer(thread) { $0.sleep(seconds: seconds) } },

                reached_point: { thread, point in SimulatedThread.inModel(thread) { $0.reach(point.pointee) } != nil },
                found_data_race: { thread, first, second in
                    take(thread) { $0.didFindDataRace(between: first.pointee, and: second.pointee) }
                },
                role_of_code: { code in CodeRole.of(code) },

                will_await: { thread, task in take(thread) { $0.owner.watch(task, isRunning: true) } },

                async: { thread, queue, block, isBarrier, group in
                    take(thread) { $0.async(block, on: queue, isBarrier: isBarrier, in: group) }
                },
                async_f: { thread, queue, context, function in
                    offer(thread) {
                        if let context, Probe.awaitsFirstTask { Probe.learn(from: context, runner: function) }
                        return simulator.tasks.async(function, context: context, on: queue, from: $0)
                    }
                },
                after: { thread, when, queue, block in take(thread) { $0.after(when, run: block, on: queue) } },
                after_f: { thread, when, queue, context, function in
                    take(thread) { _ in simulator.tasks.after(when, run: function, context: context, on: queue) }
                },
                sync: { thread, queue, block, isBarrier in
                    offer(thread) { $0.sync(block, on: queue, isBarrier: isBarrier) }
                },
                apply: { thread, count, queue, block in take(thread) { $0.apply(block, count: count, on: queue) } },
                cancel_block: { thread, block in take(thread) { $0.didCancel(block) } },
                is_on_queue: { thread, queue, isOn in answer(thread, isOn) { $0.isOn(queue) } },
                current_queue: { thread, queue in answer(thread, queue) { .some($0.place.queues.last?.object.pointer) }
                },

                wait_semaphore: { thread, semaphore, when, isMet in
                    answer(thread, isMet) { $0.wait(forSemaphore: semaphore, until: when) }
                },
                wait_group: { thread, group, when, isMet in
                    answer(thread, isMet) { $0.wait(forGroup: group, until: when) }
                },
                notify_group: { thread, group, queue, block in
                    take(thread) { _ in simulator.groups.notify(Job(.notify, running: block, on: queue), after: group) }
                },
                changed: { thread, object, woke in answer(thread, woke) { _ in simulator.watches.check(object) } },

                made_source: { thread, source, type in
                    take(thread) { _ in simulator.sources.didMake(source, of: type) }
                },
                set_handler: { thread, source, kind, block in
                    take(thread, source) { $0.release($1.set(kind, to: block)) }
                },
                set_handler_f: { thread, source, function in take(thread, source) { $1.setEventHandler(function) } },
                make_deadline_real: { thread, when in
                    answer(thread, when) {
                        $0.owner.didWakeRealWork()
                        return simulator.clock.realDispatchTime(for: when.pointee)
                    }
                },
                read_data: { thread, source, value in answer(thread, value) { _ in simulator.sources[source]?.data } },
                released: { thread, object in take(thread, object) { $0.release($1.stopIfReleased()) } },

                start_thread: { thread, main, context in
                    take(thread) { $0.adoptThread(main: &main.pointee, context: &context.pointee) }
                },
                started_process: { thread, process in
                    take(thread) {
                        $0.owner.keepPace(with: "another process") { !KernelThread.exists(process: process) }
                    }
                },
                woke_real_thread: { thread, caller in
                    Library(holding: caller) == .other && take(thread) { $0.owner.didWakeRealWork() }
                },
                is_main: { thread, isMain in answer(thread, isMain) { $0.isMain } },
                read_specific: { thread, key, value in answer(thread, value) { $0.specific(for: key) } },
                set_specific: { thread, key, value in offer(thread) { $0.setSpecific(value, for: key) } },
                wait_lock: { thread, lock, kind, deadline in
                    offer(thread) { !$0.wait(for: SystemLock(address: lock, kind: kind), until: deadline?.pointee) }
                },
                wait_condition: { thread, condition, mutex, deadline, caller, isMet in
                    Library(holding: caller) == .other
                        && answer(thread, isMet) {
                            $0.wait(forCondition: condition, unlocking: mutex, until: deadline?.pointee)
                        }
                },

                add_timer: { thread, loop, timer in
                    take(thread, loop: loop) { simulator.runLoops.add(timer: timer, to: $0) }
                },
                move_timer: { thread, timer, date in
                    take(thread) { _ in simulator.runLoops.move(timer: timer, to: date) }
                },
                remove_timer: { thread, timer in take(thread) { $0.release(simulator.runLoops.remove(timer: timer)) } },
                perform: { thread, loop, block in
                    take(thread, loop: loop) { $0.submit(.runLoopBlock, .block(Block(copying: block))) }
                },
                run_loop: { thread, mode, seconds, returnsAfterSource, result in
                    answer(thread, result) {
                        $0.runLoop(in: mode, seconds: seconds, returnsAfterSource: returnsAfterSource)?.rawValue
                    }
                },
                set_loop_of_source: { thread, source, loop in
                    take(thread) { _ in
                        simulator.runLoops.setLoop(ofSource: source, to: loop.flatMap { simulator.runLoops[$0] })
                    }
                },
                signal_source: { thread, source in offer(thread) { _ in simulator.runLoops.signal(source: source) } },
                stop_loop: { thread, loop in
                    offer(thread) { _ in
                        guard let loop = simulator.runLoops[loop] else { return false }
                        loop.stop()
                        return !loop.runs.isEmpty || loop.isMain
                    }
                },
                is_loop_empty: { thread, loop, mode, isEmpty in
                    answer(thread, isEmpty) { thread in simulator.runLoops[loop].map { thread.isEmpty($0, in: mode) } }
                },

                wrote_file: { thread, status, isCertain in
                    take(thread) { _ in simulator.fileDates.didWrite(status.pointee, isCertain: isCertain) }
                },
                redate_file: { thread, status in take(thread) { _ in simulator.fileDates.redate(&status.pointee) } },

                shared_session: { thread, session in
                    answer(thread, session) {
                        simulator.sharedSession.session(for: $0.owner).map { Unmanaged.passRetained($0).toOpaque() }
                    }
                },

                return_task: { queue, task, runner in
                    outside { TaskTable.returnToItsSimulation(task, to: queue, runner: runner) }
                },
                signal_condition: { condition, wakesAll in Conditions.signal(condition, wakesAll: wakesAll) },
                call_source: { source, call, first, second in SourceTable.call(source, call, first, second) },
                add_to_loop: { loop, block, timer in
                    outside { RunLoopTable.addFromOutside(to: loop, block: block, timer: timer) }
                },
                stopped_loop: { loop in outside { RunLoopTable.stopFromOutside(loop) } }
            ))
    }
}

/// The model takes the call if `body` returns `true`.
private func offer(_ thread: Pointer, _ body: (SimulatedThread) -> Bool) -> Bool {
    SimulatedThread.inModel(thread) {
        $0.clockUse.readCount = 0
        return body($0)
    } ?? false
}

private func take(_ thread: Pointer, _ body: (SimulatedThread) -> Void) -> Bool {
    offer(thread) {
        body($0)
        return true
    }
}

/// The model takes the call if `body` has an answer.
private func answer<Answer>(
    _ thread: Pointer, _ answer: UnsafeMutablePointer<Answer>, _ body: (SimulatedThread) -> Answer?
) -> Bool {
    guard let value = SimulatedThread.inModel(thread, body) ?? nil else { return false }
    answer.initialize(to: value)
    return true
}

/// The model takes the call if the source is simulated.
private func take(_ thread: Pointer, _ source: Pointer, _ body: (SimulatedThread, SimulatedSource) -> Void) -> Bool {
    offer(thread) { thread in simulator.sources[source].map { body(thread, $0) } != nil }
}

/// The model takes the call if the run loop is simulated.
private func take(_ thread: Pointer, loop: Pointer, _ body: (SimulatedRunLoop) -> Void) -> Bool {
    offer(thread) { thread in
        guard let loop = simulator.runLoops[loop] else {
            thread.owner.didWakeRealWork()
            return false
        }
        body(loop)
        return true
    }
}
#endif
