#if os(Linux)
import CRunnelSeam
import CoreFoundation
import Foundation

/// Connects each of the seam's hooks to the model. seam.h says what they are called for.
enum Hooks {
    static func install() {
        seam_install(
            seam_hooks(
                read_clock: { thread, isWall, time in answer(thread, time) { $0.readClock()?.read(isWall: isWall) } },
                read_date: { thread, date in answer(thread, date) { $0.readClock()?.date } },
                read_sleep_clock: { thread, uptime in answer(thread, uptime) { $0.sleepClock } },
                sleep: { thread, seconds in offer(thread) { $0.sleep(seconds: seconds) } },

                will_enter_actor: { thread, code in take(thread) { $0.willEnterActor(at: code) } },

                async: { thread, queue, block, isBarrier, group in
                    take(thread) { $0.async(block, on: queue, isBarrier: isBarrier, in: group) }
                },
                async_f: { thread, queue, context, function in
                    offer(thread) {
                        if let context, Probe.awaitsFirstTask { Probe.learn(from: context, runner: function) }
                        return $0.simulator.async(function, context: context, on: queue)
                    }
                },
                after: { thread, when, queue, block in take(thread) { $0.after(when, run: block, on: queue) } },
                after_f: { thread, when, queue, context, function in
                    take(thread) { $0.simulator.after(when, run: function, context: context, on: queue) }
                },
                sync: { thread, queue, block, isBarrier in
                    offer(thread) { $0.sync(block, on: queue, isBarrier: isBarrier) }
                },
                apply: { thread, count, queue, block in take(thread) { $0.apply(block, count: count, on: queue) } },
                cancel_block: { thread, block in take(thread) { $0.endExpectationWait(ifWatchdog: block) } },
                is_on_queue: { thread, queue, isOn in answer(thread, isOn) { $0.isOn(queue) } },
                current_queue: { thread, queue in answer(thread, queue) { .some($0.queues.last?.object.pointer) } },

                wait_semaphore: { thread, semaphore, when, isMet in
                    answer(thread, isMet) { $0.wait(forSemaphore: semaphore, until: when) }
                },
                wait_group: { thread, group, when, isMet in
                    answer(thread, isMet) { $0.wait(forGroup: group, until: when) }
                },
                notify_group: { thread, group, queue, block in
                    take(thread) { $0.simulator.notify(block, on: queue, after: group) }
                },
                changed: { thread, object in take(thread) { $0.simulator.didChange(object) } },

                made_source: { thread, source, type in
                    take(thread) { $0.simulator.sources[source] = SimulatedSource(source, of: type, in: $0.simulator) }
                },
                set_handler: { thread, source, kind, block in
                    take(thread, source) { $0.release($1.set(kind, to: block)) }
                },
                set_handler_f: { thread, source, function in take(thread, source) { $1.setEventHandler(function) } },
                set_timer: { thread, source, when, interval in
                    take(thread, source) { $1.setTimer(at: when, interval: interval) }
                },
                merge_data: { thread, source, value in take(thread, source) { $1.merge(value) } },
                read_data: { thread, source, value in answer(thread, value) { $0.simulator.sources[source]?.data } },
                cancel_source: { thread, source in take(thread, source) { $1.cancel() } },
                count_reference: { thread, object, change in
                    take(thread, object) { $0.release($1.countReference(change)) }
                },

                start_thread: { thread, main, context in
                    take(thread) { $0.adoptThread(main: &main.pointee, context: &context.pointee) }
                },
                is_main: { thread, isMain in answer(thread, isMain) { $0.isMain } },
                read_specific: { thread, key, value in answer(thread, value) { $0.specific(for: key) } },
                set_specific: { thread, key, value in offer(thread) { $0.setSpecific(value, for: key) } },
                wait_mutex: { thread, mutex, deadline in
                    offer(thread) { !$0.wait(forMutex: mutex, until: deadline?.pointee) }
                },
                wait_condition: { thread, condition, mutex, deadline, caller, isMet in
                    Library(holding: caller) != .swiftRuntime
                        && answer(thread, isMet) {
                            $0.wait(forCondition: condition, unlocking: mutex, until: deadline?.pointee)
                        }
                },

                add_timer: { thread, loop, timer in offer(thread, loop) { $0.simulator.add(timer: timer, to: $1) } },
                move_timer: { thread, timer, date in take(thread) { $0.simulator.move(timer: timer, to: date) } },
                invalidate_timer: { thread, timer in take(thread) { $0.simulator.invalidate(timer: timer) } },
                perform: { thread, loop, block in
                    offer(thread, loop) {
                        $0.simulator.submit(.runLoopBlock, .block(Block(copying: block)), to: $1)
                        return true
                    }
                },
                run_loop: { thread, mode, seconds, returnsAfterWork, result in
                    answer(thread, result) {
                        $0.runLoop(in: mode, seconds: seconds, returnsAfterWork: returnsAfterWork)?.rawValue
                    }
                },
                stop_loop: { thread, loop in
                    offer(thread, loop) {
                        $0.simulator.stop($1)
                        return !$1.runs.isEmpty || $1.isMain
                    }
                },
                is_loop_empty: { thread, loop, mode, isEmpty in
                    answer(thread, isEmpty) { thread in
                        thread.simulator.runLoop(loop).map { thread.isEmpty($0, in: mode) }
                    }
                },

                shared_session: { thread, session in
                    answer(thread, session) { $0.simulator.sharedSession.map { Unmanaged.passRetained($0).toOpaque() } }
                },

                return_task: { queue, task, runner in outside { TaskTable.sendHome(task, to: queue, runner: runner) } },
                signal_condition: { condition, wakesAll in Conditions.signal(condition, wakesAll: wakesAll) }
            ))
    }
}

/// The model takes the call if `body` returns `true`.
private func offer(_ thread: Pointer, _ body: (SimulatedThread) -> Bool) -> Bool {
    SimulatedThread.inModel(thread) {
        $0.clockReadCount = 0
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
    offer(thread) { thread in thread.simulator.sources[source].map { body(thread, $0) } != nil }
}

/// The model is offered the call if the run loop is simulated.
private func offer(_ thread: Pointer, _ loop: Pointer, _ body: (SimulatedThread, SimulatedRunLoop) -> Bool) -> Bool {
    offer(thread) { thread in thread.simulator.runLoop(loop).map { body(thread, $0) } ?? false }
}
#endif
