#if os(Linux)
import Foundation
import RunnelSimulation
import Testing

struct DispatchTests {
    @Test func aSerialQueueKeepsItsOrderWhileItsWorkSleeps() async throws {
        let log = try await logOfBlocking { log in
            let queue = DispatchQueue(label: "serial")
            for (name, seconds) in [("a", 3.0), ("b", 1)] {
                queue.async {
                    Thread.sleep(forTimeInterval: seconds)
                    log.stamp(name)
                }
            }
            queue.sync { log.stamp("sync") }
        }
        #expect(log == ["a 3000", "b 4000", "sync 4000"])
    }

    @Test func waitsThatOverlapEndInAnyOrder() async throws {
        let log = try await logOfBlocking { log in
            let semaphore = DispatchSemaphore(value: 0)
            DispatchQueue(label: "waits").async {
                semaphore.wait()
                log.stamp("signalled")
            }
            DispatchQueue(label: "signals").async {
                sleep(1)
                semaphore.signal()
            }
            DispatchQueue(label: "sleeps").async {
                sleep(10)
                log.stamp("slept")
            }
        }
        #expect(log == ["signalled 1000", "slept 10000"])
    }

    @Test func aBarrierRunsAlone() async throws {
        let log = try await logOfBlocking { log in
            let queue = DispatchQueue(label: "concurrent", attributes: .concurrent)
            for (name, flags) in [("a", []), ("b", []), ("barrier", .barrier), ("c", [])]
                as [(_, DispatchWorkItemFlags)]
            {
                queue.async(flags: flags) {
                    sleep(1)
                    log.stamp(name)
                }
            }
            queue.sync { log.stamp("read") }
            queue.sync(flags: .barrier) { log.stamp("write") }
        }
        #expect(log == ["a 1000", "b 1000", "barrier 2000", "read 2000", "c 3000", "write 3000"])
    }

    @Test func queuesWithOneSerialTargetTakeTurns() async throws {
        let target = DispatchQueue(label: "made outside")
        let log = try await logOfBlocking { log in
            for name in ["a", "b"] {
                DispatchQueue(label: name, attributes: .concurrent, target: target).async {
                    sleep(1)
                    dispatchPrecondition(condition: .onQueue(target))
                    log.stamp(name)
                }
            }
            DispatchQueue(label: "c", target: .main).async { MainActor.assumeIsolated { log.stamp("main") } }
        }
        #expect(log == ["main 0", "a 1000", "b 2000"])
    }

    @Test func aSuspendedOrInactiveQueueHoldsItsWork() async throws {
        let (suspended, inactive) = (
            DispatchQueue(label: "s"), DispatchQueue(label: "i", attributes: .initiallyInactive)
        )
        suspended.suspend()
        let log = try await logOf { log in
            suspended.async {
                log.stamp("resumed")
                suspended.suspend()
            }
            suspended.async { log.stamp("resumed again") }
            inactive.async { log.stamp("activated") }
            for step in [suspended.resume, inactive.activate, suspended.resume] {
                try await Task.sleep(for: .seconds(1))
                step()
            }
        }
        #expect(log == ["resumed 1000", "activated 2000", "resumed again 3000"])
    }

    @Test func aGroupNotifiesAndTimesOut() async throws {
        let log = try await logOfBlocking { log in
            let group = DispatchGroup()
            group.notify(queue: .global()) { log.stamp("empty") }
            DispatchQueue.global().async(group: group) { sleep(2) }
            group.enter()
            DispatchQueue.global().asyncAfter(deadline: .now() + 3) { group.leave() }
            group.notify(queue: .main) { log.stamp("notified") }
            log.stamp("\(group.wait(timeout: .now() + 1))")
            log.stamp("\(group.wait(timeout: .now() + 9))")
        }
        #expect(log == ["empty 0", "timedOut 1000", "success 3000", "notified 3000"])
    }

    @Test func aSemaphoreLimitsConcurrency() async throws {
        let log = try await logOfBlocking { log in
            let semaphore = DispatchSemaphore(value: 2)
            for index in 0..<5 {
                DispatchQueue.global().async {
                    semaphore.wait()
                    sleep(1)
                    log.stamp("\(index)")
                    semaphore.signal()
                }
            }
        }
        #expect(log == ["0 1000", "1 1000", "2 2000", "3 2000", "4 3000"])
    }

    @Test func workItemsCancelNotifyAndAreWaitedFor() async throws {
        let log = try await logOfBlocking { log in
            let (cancelled, kept) = (
                DispatchWorkItem { log.stamp("cancelled") }, DispatchWorkItem { log.stamp("kept") }
            )
            DispatchQueue.global().asyncAfter(deadline: .now() + 1, execute: cancelled)
            DispatchQueue.global().asyncAfter(deadline: .now() + 2, execute: kept)
            cancelled.cancel()
            kept.notify(queue: .main) { log.stamp("notified") }
            kept.wait()
            log.stamp("waited")
        }
        #expect(log == ["kept 2000", "waited 2000", "notified 2000"])
    }

    @Test func theIterationsOfConcurrentPerformOverlap() async throws {
        let log = try await logOfBlocking { log in
            DispatchQueue.concurrentPerform(iterations: 3) { index in
                sleep(UInt32(3 - index))
                log.stamp("\(index)")
            }
            var sum = 0
            withUnsafeMutablePointer(to: &sum) { pointer in
                nonisolated(unsafe) let sum = pointer
                DispatchQueue.concurrentPerform(iterations: 1_000) { sum.pointee += $0 }
            }
            log.stamp("\(sum)")
        }
        #expect(log == ["2 1000", "1 2000", "0 3000", "499500 3000"])
    }

    @Test func aTimerSourceRepeatsSuspendsAndCancels() async throws {
        let log = try await logOf { log in
            let timer = DispatchSource.makeTimerSource(queue: .main)
            timer.schedule(deadline: .now() + 1, repeating: 1)
            timer.setRegistrationHandler { log.stamp("registered") }
            timer.setEventHandler { log.stamp("×\(timer.data)") }
            timer.setCancelHandler { log.stamp("cancelled") }
            timer.resume()
            for (seconds, step) in [(2.5, timer.suspend), (3, timer.resume), (1, timer.cancel)] {
                try await Task.sleep(for: .seconds(seconds))
                step()
            }
        }
        #expect(log == ["registered 0", "×1 1000", "×1 2000", "×3 5500", "×1 6000", "cancelled 6500"])
    }

    @Test func aTimerSourceCanBeMovedAndStopsWhenFreed() async throws {
        let log = try await logOf { log in
            let timer = DispatchSource.makeTimerSource()
            timer.setEventHandler { @Sendable in log.stamp("tick") }
            timer.schedule(deadline: .now() + 1)
            timer.activate()
            timer.schedule(deadline: .now() + 2, repeating: 2)
            try await Task.sleep(for: .seconds(5))
            withExtendedLifetime(timer) {}
        }
        #expect(log == ["tick 2000", "tick 4000"])
    }

    @Test func aDataSourceAddsUpWhatItIsGiven() async throws {
        let log = try await logOf { log in
            let source = DispatchSource.makeUserDataAddSource(queue: .main)
            source.setEventHandler { log.stamp("\(source.data)") }
            source.activate()
            source.add(data: 2)
            source.add(data: 3)
            try await Task.sleep(for: .seconds(1))
            source.cancel()
        }
        #expect(log == ["5 0"])
    }

    @Test func codeKnowsWhichQueueItIsOn() async throws {
        let log = try await logOfBlocking { log in
            let (queue, key) = (DispatchQueue(label: "mine"), DispatchSpecificKey<String>())
            queue.setSpecific(key: key, value: "mine")
            let note: @Sendable () -> Void = {
                log.add(
                    "\(DispatchQueue.getSpecific(key: key) ?? "none") \(Thread.isMainThread) \(Thread.current.isMainThread)"
                )
            }
            note()
            queue.sync(execute: note)
            queue.async {
                dispatchPrecondition(condition: .onQueue(queue))
                dispatchPrecondition(condition: .notOnQueue(.main))
                note()
                DispatchQueue.main.sync { MainActor.assumeIsolated(note) }
            }
            Task.detached { note() }
        }
        #expect(log == ["none true true", "mine true true", "mine false false", "none true true", "none false false"])
    }

    @Test func theMainActorRunsOneThingAtATime() async throws {
        let log = try await logOfBlocking { log in
            DispatchQueue.main.async { log.stamp("block") }
            Task { log.stamp("task") }
            Task.detached { log.stamp("background") }
            sleep(1)
            log.stamp("body")
        }
        #expect(log == ["background 0", "body 1000", "block 1000", "task 1000"])
    }

    @Test func assumingTheMainActorInTheBackgroundTraps() async {
        await #expect(processExitsWith: .failure) {
            try await simulate { simulation in
                DispatchQueue.global().async { MainActor.assumeIsolated {} }
                await simulation.settle()
            }
        }
    }

    @Test func anActorWithAQueueAsItsExecutorRunsThere() async throws {
        final class QueueExecutor: SerialExecutor {
            let queue = DispatchQueue(label: "executor")

            func enqueue(_ job: UnownedJob) {
                queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
            }
        }
        actor Store {
            let executor = QueueExecutor()
            nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

            func save(_ log: Log) async throws {
                try await Task.sleep(for: .seconds(1))
                dispatchPrecondition(condition: .onQueue(executor.queue))
                log.stamp("saved")
            }
        }
        #expect(try await logOf { try await Store().save($0) } == ["saved 1000"])
    }

    @Test func manyShortLivedQueuesKeepTheirOrder() async throws {
        let log = try await logOf { log in
            let held = DispatchQueue(label: "held")
            held.async { sleep(1) }
            for _ in 0..<1_000 { DispatchQueue(label: "brief").sync {} }
            held.async { log.stamp("second") }
        }
        #expect(log == ["second 1000"])
    }
}
#endif
