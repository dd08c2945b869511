#if !canImport(Darwin)
import Runnel
import RunnelContract
import RunnelSeeded

/// Stacks operators at random on a rig's sources. Every value and closure in it is one that the rig counts.
struct RandomPipeline {
    typealias Item = Contract.Item
    typealias Fault = Contract.Fault
    typealias Stream = AnyPublisher<Item, Fault>

    private final class Model {
        @Published var item: Item?
    }

    private let rig: Contract.Rig
    private var random: SeededGenerator
    /// How it was built, for the report of a failure.
    private(set) var recipe = ""

    init(rig: Contract.Rig, seed: Int) {
        self.rig = rig
        random = SeededGenerator(seed: ~UInt64(seed))
    }

    mutating func stream(depth: Int) -> Stream {
        var stream = rig.source()
        recipe += "source"
        for _ in 0..<Int.random(in: min(1, depth)...depth, using: &random) {
            if Int.random(in: 0..<4, using: &random) > 0 {
                stream = pick(from: singles(on: stream))
            } else {
                recipe += " with ("
                let other = self.stream(depth: depth / 2)
                recipe += ")"
                stream = pick(from: pairs(of: stream, other))
            }
        }
        return stream
    }

    private mutating func pick(from choices: KeyValuePairs<String, () -> any Publisher<Item, Fault>>) -> Stream {
        let (name, build) = choices[Int.random(in: choices.indices, using: &random)]
        recipe += ".\(name)"
        return build().eraseToAnyPublisher()
    }

    private func singles(on upstream: Stream) -> KeyValuePairs<String, () -> any Publisher<Item, Fault>> {
        let (rig, time) = (rig, rig.scheduler)
        return [
            "map": { upstream.map(rig.tracked { $0 }) },
            "filter": { upstream.filter(rig.tracked { $0.number % 3 > 0 }) },
            "scan": { upstream.scan(rig.item(0), max) },
            "tryMap": {
                upstream.tryMap { item in
                    if item.number == 4 { throw Fault() }
                    return item
                }.mapError { _ in Fault() }
            },
            "removeDuplicates": { upstream.removeDuplicates() },
            "dropFirst": { upstream.dropFirst() },
            "prefix": { upstream.prefix(3) },
            "first": { upstream.first(where: rig.tracked { $0.number > 0 }) },
            "last": { upstream.last() },
            "collect": { upstream.collect(2).compactMap(\.last) },
            "collect by time": { upstream.collect(.byTimeOrCount(time, 1, 2)).compactMap(\.last) },
            "buffer": { upstream.buffer(size: 2, prefetch: .byRequest, whenFull: .dropOldest) },
            "full buffer": { upstream.buffer(size: 2, prefetch: .keepFull, whenFull: .customError { Fault() }) },
            "replaceEmpty": { upstream.replaceEmpty(with: rig.item(0)) },
            "replaceError": { upstream.replaceError(with: rig.item(0)).setFailureType(to: Fault.self) },
            "retry": { upstream.retry(1) },
            "prepend": { upstream.prepend(rig.item(0), rig.item(1)) },
            "receive(on:)": { upstream.receive(on: time) },
            "subscribe(on:)": { upstream.subscribe(on: time) },
            "delay": { upstream.delay(for: 1, scheduler: time) },
            "debounce": { upstream.debounce(for: 1, scheduler: time) },
            "throttle": { upstream.throttle(for: 1, scheduler: time, latest: true) },
            "timeout": { upstream.timeout(3, scheduler: time) },
            "handleEvents": { upstream.handleEvents(receiveOutput: rig.tracked { _ in }) },
            "share": { upstream.share() },
            "multicast": { upstream.multicast(subject: CurrentValueSubject(rig.item(0))).autoconnect() },
            "future": {
                upstream.flatMap(maxPublishers: .max(1)) { item in Future<Item, Fault> { $0(.success(item)) } }
            },
            "published": {
                Deferred {
                    let model = Model()
                    upstream.map(Optional.some).replaceError(with: nil).assign(to: &model.$item)
                    return model.$item.compactMap { item in withExtendedLifetime(model) { item } }
                }.setFailureType(to: Fault.self)
            },
        ]
    }

    private func pairs(of upstream: Stream, _ other: Stream) -> KeyValuePairs<String, () -> any Publisher<Item, Fault>>
    {
        [
            "merge": { upstream.merge(with: other) },
            "zip": { upstream.zip(other, max) },
            "combineLatest": { upstream.combineLatest(other, max) },
            "append": { upstream.append(other) },
            "catch": { upstream.catch { _ in other } },
            "flatMap": { upstream.flatMap { _ in other } },
            "limited flatMap": { upstream.flatMap(maxPublishers: .max(2)) { _ in other } },
            "switchToLatest": { upstream.map { _ in other }.switchToLatest() },
            "prefix(untilOutputFrom:)": { upstream.prefix(untilOutputFrom: other) },
            "drop(untilOutputFrom:)": { upstream.drop(untilOutputFrom: other) },
        ]
    }
}
#endif
