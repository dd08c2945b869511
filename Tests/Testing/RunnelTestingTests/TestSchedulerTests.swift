import RunnelSeeded
import RunnelTesting
import Testing

@Suite struct TestSchedulerTests {
    let scheduler = TestScheduler()

    @Test func workRunsOnlyWhenItsTimeIsReached() {
        var log: [String] = []
        scheduler.schedule(after: scheduler.now.advanced(by: 1)) { log.append("later") }
        scheduler.schedule { log.append("now") }
        #expect(log == [])
        scheduler.advance()
        #expect(log == ["now"])
        scheduler.advance(to: .seconds(1) - .nanoseconds(1))
        #expect(log == ["now"])
        scheduler.advance(by: .nanoseconds(1))
        #expect(log == ["now", "later"])
    }

    @Test(arguments: 0..<20 as Range<UInt64>) func workRunsByTimeAndThenInTheOrderItWasScheduled(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let times = (0..<100).map { _ in Int.random(in: 0..<10, using: &random) }
        var order: [Int] = []
        for (index, time) in times.enumerated() {
            scheduler.schedule(after: scheduler.now.advanced(by: .seconds(time))) { order.append(index) }
        }
        try scheduler.run()
        let expected = times.indices.sorted { (times[$0], $0) < (times[$1], $1) }
        #expect(order == expected)
    }

    @Test func workSeesItsOwnTimeAndMayAddMore() {
        var times: [Duration] = []
        scheduler.schedule(after: scheduler.now.advanced(by: 1)) {
            times.append(scheduler.elapsed)
            scheduler.schedule(after: scheduler.now.advanced(by: 1)) { times.append(scheduler.elapsed) }
            scheduler.schedule(after: scheduler.now.advanced(by: -5)) { times.append(scheduler.elapsed) }
        }
        scheduler.advance(by: .seconds(10))
        #expect(times == [1, 1, 2].map(Duration.seconds))
        #expect(scheduler.elapsed == .seconds(10))
    }

    @Test func timersKeepTheirOrderAndStopWhenCancelledOrFreed() {
        var log = ""
        let first = scheduler.schedule(after: scheduler.now.advanced(by: 1), interval: 1) { log += "a" }
        var second: (any Cancellable)? = scheduler.schedule(after: scheduler.now.advanced(by: 2), interval: 2) {
            log += "b"
        }
        scheduler.advance(by: .seconds(4))
        #expect(log == "aabaab")
        withExtendedLifetime(second) { first.cancel() }
        second = nil
        #expect(scheduler.pendingCount == 0)
    }

    @Test(arguments: [1, 0, -1]) func anEndlessTimerIsAnErrorNotAHang(interval: Int) {
        let timer = scheduler.schedule(after: scheduler.now, interval: .seconds(interval)) {}
        scheduler.advance(by: .milliseconds(1))
        let failure = failure { try scheduler.run(limit: 50) }
        #expect(failure?.reason == .neverIdle)
        #expect(failure?.description.contains("A timer may be repeating without end") == true)
        timer.cancel()
    }

    @Test func theLimitDoesNotCountWorkThatWasAlreadyPending() throws {
        var count = 0
        for _ in 0..<100 { scheduler.schedule { count += 1 } }
        try scheduler.run(limit: 0)
        #expect(count == 100)
    }

    @Test func aTimerAtTheEndOfTimeFiresOnce() throws {
        var count = 0
        let timer = scheduler.schedule(after: scheduler.now.advanced(by: .seconds(Int.max)), interval: 1) { count += 1 }
        try scheduler.run()
        #expect(count == 1)
        timer.cancel()
    }

    #if os(Linux) && compiler(>=6.2)
    @Test func timeCannotGoBack() async {
        await #expect(processExitsWith: .failure) { TestScheduler().advance(by: .seconds(-1)) }
    }
    #endif
}

@Suite struct VirtualClockTests {
    @Test func aTaskSleepsOnTheSchedulersTime() async throws {
        let scheduler = TestScheduler()
        let task = Task { try await scheduler.clock.sleep(for: .seconds(60)) }

        try await scheduler.waitForPendingWork()
        scheduler.advance(by: .seconds(59))
        #expect(scheduler.pendingCount == 1)

        scheduler.advance(by: .seconds(1))
        try await task.value
    }

    @Test func cancellingATaskEndsItsSleep() async throws {
        let scheduler = TestScheduler()
        let task = Task { try await scheduler.clock.sleep(for: .seconds(60)) }
        try await scheduler.waitForPendingWork()
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        try await waitUntil { scheduler.pendingCount == 0 }
    }

    @Test(.timeLimit(.minutes(10))) func aDeadlineThatHasComeNeedsNoAdvance() async throws {
        let scheduler = TestScheduler()
        let start = scheduler.clock.now
        scheduler.advance(by: .seconds(2))
        try await scheduler.clock.sleep(until: start.advanced(by: .seconds(2)))
        #expect(start.duration(to: scheduler.clock.now) == .seconds(2))
    }

    @Test func waitingForWorkThatNeverComesTimesOut() async {
        let failure = await failure { try await TestScheduler().waitForPendingWork(count: 2, timeout: .zero) }
        #expect(failure?.description == "Timed out after 0 s waiting for 2 pending on the scheduler, which has 0.")
    }
}
