import Combine
import RunnelTesting
import Testing

/// Hand-written publishers often send too early or too late.
@Suite(.deliberateDifference) struct BrokenProtocolTests {
    struct Pipeline: Sendable, CustomTestStringConvertible {
        let testDescription: String
        let build: @Sendable (OperatorRig) -> any Publisher

        init(_ name: String, _ build: @escaping @Sendable (OperatorRig) -> any Publisher) {
            testDescription = name
            self.build = build
        }
    }

    /// In each, the stream outlives `a`, or its end is put off.
    static let outliving: [Pipeline] = [
        Pipeline("throttle") { $0.a.throttle(for: 1, scheduler: $0.scheduler, latest: true) },
        Pipeline("debounce") { $0.a.debounce(for: 1, scheduler: $0.scheduler) },
        Pipeline("delay") { $0.a.delay(for: 1, scheduler: $0.scheduler) },
        Pipeline("timeout") { $0.a.timeout(9, scheduler: $0.scheduler) },
        Pipeline("collect by time") { $0.a.collect(.byTimeOrCount($0.scheduler, 1, 1)) },
        Pipeline("merge") { $0.a.merge(with: $0.b) },
        Pipeline("combineLatest") { $0.a.combineLatest($0.current) },
        Pipeline("append") { $0.a.append($0.b) },
        Pipeline("flatMap's upstream") { rig in rig.a.flatMap { rig.b.prepend($0) } },
        Pipeline("flatMap's child") { rig in rig.current.flatMap { _ in rig.a } },
        Pipeline("switchToLatest's upstream") { rig in rig.a.map { rig.b.prepend($0) }.switchToLatest() },
        Pipeline("switchToLatest's child") { rig in rig.current.map { _ in rig.a }.switchToLatest() },
    ]

    /// In each, a value beyond the demand is a misuse.
    static let counting: [Pipeline] = [
        Pipeline("replaceError") { $0.a.replaceError(with: 0) },
        Pipeline("replaceError after tryMap") { $0.a.tryMap { $0 }.replaceError(with: 0) },
        Pipeline("replaceEmpty") { $0.a.replaceEmpty(with: 0) },
        Pipeline("retry") { $0.a.retry(1) },
        Pipeline("catch") { rig in rig.a.catch { _ in rig.b } },
        Pipeline("catch's replacement") { rig in Fail(error: Fault.boom).catch { _ in rig.a } },
        Pipeline("switchToLatest") { rig in rig.current.map { _ in rig.a }.switchToLatest() },
    ]

    @Test(arguments: outliving) func aValueAfterTheCompletionIsIgnored(pipeline: Pipeline) throws {
        func events(sendingLate: Bool) throws -> [String] {
            let rig = OperatorRig()
            rig.subscribe(to: pipeline.build(rig))
            rig.subscription?.request(.unlimited)
            let upstream = try #require(rig.subscribers["a"])
            _ = upstream.receive(1)
            upstream.receive(completion: .finished)
            if sendingLate { _ = upstream.receive(2) }
            rig.scheduler.advance(by: .seconds(5))
            return rig.takeEvents()
        }
        #expect(try events(sendingLate: true) == events(sendingLate: false))
    }

    @Test(arguments: counting) func aValueBeforeTheSubscriptionIsDropped(pipeline: Pipeline) throws {
        let rig = OperatorRig()
        rig.stalled = ["a"]
        rig.subscribe(to: pipeline.build(rig))
        let upstream = try #require(rig.subscribers["a"])
        _ = upstream.receive(1)
        rig.offerSubscription(from: "a")
        rig.subscription?.request(.unlimited)
        _ = upstream.receive(2)
        #expect(rig.takeEvents().filter { $0.hasPrefix("got") } == ["got 2"])
    }
}
