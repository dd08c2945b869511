// Exit tests need a platform that can start a process, and capturing a value in one needs Swift 6.3.
#if compiler(>=6.3) && (os(Linux) || os(macOS))
import Combine
import Foundation
import Testing

struct TrapTests {
    struct Misuse: Sendable {
        /// Words that the trap's message must hold.
        let words: String
        let commit: @Sendable () async -> Void

        init(_ words: String, _ commit: @escaping @Sendable () async -> Void) {
            self.words = words
            self.commit = commit
        }
    }

    static let misuses: [Misuse] = [
        Misuse("negative") { _ = Subscribers.Demand.max(-1) },
        Misuse("negative") { _ = Subscribers.Demand.max(1) - 2 },
        Misuse("negative") { _ = Subscribers.Demand.max(1) + (-2) },
        Misuse("asked for no values") { requestNothing(from: PassthroughSubject<Int, Never>()) },
        Misuse("asked for no values") { requestNothing(from: CurrentValueSubject<Int, Never>(0)) },
        Misuse("asked for no values") { requestNothing(from: Future<Int, Never> { _ in }) },
        Misuse("asked for no values") { requestNothing(from: Just(1)) },
        Misuse("asked for no values") { requestNothing(from: stream(1).count()) },
        Misuse("asked for no values") { requestNothing(from: stream(1).removeDuplicates()) },
        Misuse("asked for no values") { requestNothing(from: stream(1).collect(2)) },
        Misuse("asked for no values") { requestNothing(from: stream(1).flatMap { stream($0) }) },
        Misuse("asked for no values") { requestNothing(from: stream(1).zip(stream(2))) },
        Misuse("asked for no values") { requestNothing(from: stream(1).catch { _ in Just(1) }) },
        Misuse("not asked for") { overproduce { $0.retry(1) } },
        Misuse("not asked for") { overproduce { $0.replaceError(with: 0) } },
        Misuse("cannot take -1") { _ = stream(1).prefix(-1) },
        Misuse("position -1") { _ = stream(1).output(at: -1) },
        Misuse("cannot drop -1") { _ = events(of: stream(1).dropFirst(-1)) },
        Misuse("negative") { _ = Just(1).dropFirst(-1) },
        Misuse("arrays of 0") { _ = events(of: stream(1).collect(0)) },
        Misuse("upper bound") { _ = Optional(1).publisher.output(in: 0...) },
        Misuse("recording") {
            var recording = Record<Int, Never>.Recording(output: [])
            recording.receive(1)
        },
        Misuse("prefix: boom") { _ = events(of: Fail<Int, Fault>(error: .boom).assertNoFailure("prefix")) },
        Misuse("not asked for") {
            let rig = OperatorRig()
            let iterator = rig.a.values.makeAsyncIterator()
            withExtendedLifetime(iterator) { _ = rig.subscribers["a"]?.receive(1) }
        },
    ]

    @Test(arguments: misuses.indices) func aTrapNamesTheMisuse(index: Int) async throws {
        let result = try await #require(processExitsWith: .failure, observing: [\.standardErrorContent]) {
            [index = index as Int] in await TrapTests.misuses[index].commit()
        }
        // Apple's Combine is built without its messages.
        #if !canImport(Darwin)
        let output = String(decoding: result.standardErrorContent, as: UTF8.self)
        let message = output.firstMatch(of: /(?:Fatal error|Precondition failed): (.*)/)?.1 ?? ""
        #expect(message.lowercased().contains(Self.misuses[index].words))
        #else
        _ = result
        #endif
    }

    @Test func aBreakpointRaisesSIGTRAP() async {
        await #expect(processExitsWith: .signal(SIGTRAP)) {
            _ = events(of: Fail<Int, Fault>(error: .boom).breakpointOnError())
        }
    }

    @Test func aMainActorClosureCalledFromAnotherThreadTraps() async {
        await #expect(processExitsWith: .success) { await TrapTests.sendToTheMainActor(through: .main) }
        await #expect(processExitsWith: .failure) { await TrapTests.sendToTheMainActor(through: .global()) }
    }

    @MainActor private static func sendToTheMainActor(through queue: DispatchQueue) async {
        let (arrivals, arrival) = AsyncStream<Int>.makeStream()
        let token = Just(1).receive(on: queue).sink { arrival.yield($0) }
        for await _ in arrivals { break }
        token.cancel()
    }

    private static func requestNothing(from publisher: some Publisher) {
        let rig = OperatorRig()
        rig.subscribe(to: publisher)
        rig.subscription?.request(.none)
    }

    private static func overproduce(into build: (OperatorRig.Upstream) -> any Publisher) {
        let rig = OperatorRig()
        rig.subscribe(to: build(rig.a))
        _ = rig.subscribers["a"]?.receive(1)
    }
}
#endif
