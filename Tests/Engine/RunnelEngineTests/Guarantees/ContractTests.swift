import Combine
import Foundation
import RunnelContract
import RunnelTesting
import Testing

/// Apple's operators break several clauses, so only the engine is held to the whole contract.
@Suite(.deliberateDifference) struct ContractTests {
    typealias Item = Contract.Item

    struct Pipeline: Sendable, CustomTestStringConvertible {
        let testDescription: String
        let waived: Set<Contract.Clause>
        let build: @Sendable (Contract.Rig) -> any Publisher

        init(
            _ name: String, except waived: Set<Contract.Clause> = [],
            _ build: @escaping @Sendable (Contract.Rig) -> any Publisher
        ) {
            testDescription = name
            self.waived = waived
            self.build = build
        }
    }

    static let pipelines: [Pipeline] = [
        Pipeline("map") { $0.source().map($0.tracked { $0 }) },
        Pipeline("map with key paths") { $0.source().map(\.self).map(\.self, \.number).map(\.0, \.1, \.1) },
        Pipeline("tryMap") { $0.source().tryMap($0.tracked(throwing: check)) },
        Pipeline("mapError") { $0.source().mapError($0.tracked { $0 }) },
        Pipeline("setFailureType") { $0.infallibleSource().setFailureType(to: Fault.self) },
        Pipeline("replaceNil") { $0.source().map(Optional.some).replaceNil(with: $0.item(0)) },
        Pipeline("scan") { $0.source().scan($0.item(0)) { $1 } },
        Pipeline("tryScan") { $0.source().tryScan($0.item(0)) { try check($1) } },
        Pipeline("encode and decode") {
            $0.source().map(\.number).encode(encoder: JSONEncoder()).decode(type: Int.self, decoder: JSONDecoder())
        },
        Pipeline("filter") { $0.source().filter($0.tracked(isOdd)) },
        Pipeline("tryFilter") { $0.source().tryFilter($0.tracked(throwing: checkOdd)) },
        Pipeline("compactMap") { $0.source().compactMap($0.tracked(keepOdd)) },
        Pipeline("tryCompactMap") { $0.source().tryCompactMap { try keepOdd(check($0)) } },
        Pipeline("removeDuplicates") { $0.source().removeDuplicates() },
        Pipeline("tryRemoveDuplicates") { $0.source().tryRemoveDuplicates { try $0 == check($1) } },
        Pipeline("ignoreOutput") { $0.source().ignoreOutput() },
        Pipeline("replaceEmpty") { $0.source().replaceEmpty(with: $0.item(0)) },
        Pipeline("replaceError") { $0.source().replaceError(with: $0.item(0)) },
        Pipeline("reduce") { $0.source().reduce($0.item(0)) { $1 } },
        Pipeline("tryReduce") { $0.source().tryReduce($0.item(0)) { try check($1) } },
        Pipeline("collect") { $0.source().collect() },
        Pipeline("count") { $0.source().count() },
        Pipeline("min") { $0.source().min() },
        Pipeline("max") { $0.source().max() },
        Pipeline("tryMin") { $0.source().tryMin { try check($0) < $1 } },
        Pipeline("tryMax") { $0.source().tryMax { try $0 < check($1) } },
        Pipeline("contains") { $0.source().contains($0.item(2)) },
        Pipeline("contains(where:)") { $0.source().contains(where: $0.tracked(isOdd)) },
        Pipeline("tryContains") { $0.source().tryContains(where: $0.tracked(throwing: checkOdd)) },
        Pipeline("allSatisfy") { $0.source().allSatisfy($0.tracked(isSmall)) },
        Pipeline("tryAllSatisfy") { $0.source().tryAllSatisfy { try isSmall(check($0)) } },
        Pipeline("first") { $0.source().first() },
        Pipeline("first(where:)") { $0.source().first(where: $0.tracked(isOdd)) },
        Pipeline("tryFirst") { $0.source().tryFirst(where: $0.tracked(throwing: checkOdd)) },
        Pipeline("last") { $0.source().last() },
        Pipeline("last(where:)") { $0.source().last(where: $0.tracked(isOdd)) },
        Pipeline("tryLast") { $0.source().tryLast(where: $0.tracked(throwing: checkOdd)) },
        Pipeline("prefix") { $0.source().prefix(2) },
        Pipeline("output(in:)") { $0.source().output(in: 1...3) },
        Pipeline("dropFirst") { $0.source().dropFirst(2) },
        Pipeline("drop(while:)") { $0.source().drop(while: $0.tracked(isSmall)) },
        Pipeline("tryDrop") { $0.source().tryDrop(while: $0.tracked(throwing: checkOdd)) },
        Pipeline("prefix(while:)") { $0.source().prefix(while: $0.tracked(isSmall)) },
        Pipeline("tryPrefix") { $0.source().tryPrefix { try check($0).number < 9 } },
        Pipeline("drop(untilOutputFrom:)") { $0.source().drop(untilOutputFrom: $0.source()) },
        Pipeline("prefix(untilOutputFrom:)") { $0.source().prefix(untilOutputFrom: $0.source()) },
        Pipeline("collect by count") { $0.source().collect(2) },
        Pipeline("collect by time") { $0.source().collect(.byTime($0.scheduler, 1)) },
        Pipeline("collect by time or count") { $0.source().collect(.byTimeOrCount($0.scheduler, 1, 3)) },
        Pipeline("buffer, dropping the newest") {
            $0.source().buffer(size: 2, prefetch: .byRequest, whenFull: .dropNewest)
        },
        Pipeline("buffer, dropping the oldest") {
            $0.source().buffer(size: 2, prefetch: .byRequest, whenFull: .dropOldest)
        },
        Pipeline("buffer, failing") {
            $0.source().buffer(size: 2, prefetch: .byRequest, whenFull: .customError { .init() })
        },
        Pipeline("buffer, kept full") { $0.source().buffer(size: 2, prefetch: .keepFull, whenFull: .dropOldest) },
        Pipeline("flatMap") { rig in rig.source().flatMap(rig.tracked { _ in rig.source() }) },
        Pipeline("flatMap with a limit") { rig in rig.source().flatMap(maxPublishers: .max(2)) { _ in rig.source() } },
        Pipeline("flatMap to Just") { $0.source().flatMap(maxPublishers: .max(1)) { Just($0) } },
        Pipeline("switchToLatest") { rig in rig.source().map { _ in rig.source() }.switchToLatest() },
        Pipeline("merge") { $0.source().merge(with: $0.source(), $0.source()) },
        Pipeline("MergeMany") { Publishers.MergeMany($0.source(), $0.source()) },
        Pipeline("zip") { $0.source().zip($0.source()) },
        Pipeline("zip of four") { $0.source().zip($0.source(), $0.source(), $0.source()) },
        Pipeline("combineLatest") { $0.source().combineLatest($0.source()) },
        Pipeline("combineLatest of three") { $0.source().combineLatest($0.source(), $0.source()) },
        Pipeline("append") { $0.source().append($0.source()).append($0.item(0)) },
        Pipeline("prepend") { $0.source().prepend($0.item(0), $0.item(1)) },
        Pipeline("catch") { rig in rig.source().catch(rig.tracked { _ in rig.source() }) },
        Pipeline("tryCatch") { rig in rig.source().tryCatch(rig.tracked(throwing: { _ in rig.source() })) },
        Pipeline("retry") { $0.source().retry(2) },
        Pipeline("receive(on:)") { $0.source().receive(on: $0.scheduler) },
        Pipeline("receive(on:) at once") { $0.source().receive(on: ImmediateScheduler.shared) },
        Pipeline("subscribe(on:)") { $0.source().subscribe(on: $0.scheduler) },
        Pipeline("subscribe(on:) at once") { $0.source().subscribe(on: ImmediateScheduler.shared) },
        Pipeline("delay") { $0.source().delay(for: 1, scheduler: $0.scheduler) },
        Pipeline("debounce") { $0.source().debounce(for: 1, scheduler: $0.scheduler) },
        Pipeline("debounce at once") { $0.source().debounce(for: 1, scheduler: ImmediateScheduler.shared) },
        Pipeline("throttle") { $0.source().throttle(for: 1, scheduler: $0.scheduler, latest: true) },
        Pipeline("throttle to the first") { $0.source().throttle(for: 1, scheduler: $0.scheduler, latest: false) },
        Pipeline("throttle at once") {
            $0.source().throttle(for: 1, scheduler: ImmediateScheduler.shared, latest: true)
        },
        Pipeline("timeout") { $0.source().timeout(2, scheduler: $0.scheduler) },
        Pipeline("timeout at once") { $0.source().timeout(2, scheduler: ImmediateScheduler.shared) },
        Pipeline("measureInterval") { $0.source().measureInterval(using: $0.scheduler) },
        Pipeline("share") { $0.source().share() },
        Pipeline("multicast") { $0.source().multicast(subject: CurrentValueSubject($0.item(0))).autoconnect() },
        Pipeline("makeConnectable") { $0.infallibleSource().makeConnectable().autoconnect() },
        Pipeline("handleEvents") { $0.source().handleEvents(receiveOutput: $0.tracked { _ in }) },
        Pipeline("print") { $0.source().print(to: "") },
        Pipeline("breakpoint") { $0.source().breakpoint(receiveOutput: $0.tracked { _ in false }) },
        Pipeline("assertNoFailure") { $0.infallibleSource().assertNoFailure() },
        Pipeline("Deferred") { Deferred(createPublisher: $0.source) },
        Pipeline("Just") { Just($0.item(0)) },
        Pipeline("Future") { rig in Future<Item, Never> { $0(.success(rig.item(0))) } },
        Pipeline("Sequence") { (0..<5).map($0.item).publisher },
        Pipeline("Record") { Record<Item, Fault>(output: [$0.item(0), $0.item(1)], completion: .failure(.boom)) },
    ]

    @Test(arguments: pipelines) func keepsTheContract(pipeline: Pipeline) throws {
        try Contract.check(except: pipeline.waived, pipeline.build)
    }

    private static func isOdd(_ item: Item) -> Bool { item.number % 2 == 1 }
    private static func isSmall(_ item: Item) -> Bool { item.number < 2 }
    private static func keepOdd(_ item: Item) -> Item? { isOdd(item) ? item : nil }
    private static func checkOdd(_ item: Item) throws -> Bool { try isOdd(check(item)) }

    private static func check(_ item: Item) throws -> Item {
        _ = try reject(3, item.number)
        return item
    }
}
