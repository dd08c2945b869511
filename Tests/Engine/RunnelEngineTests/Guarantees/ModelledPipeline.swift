import Combine
import RunnelSeeded
import RunnelTesting

/// A random pipeline, with what the same operations give on a plain array.
struct ModelledPipeline {
    private(set) var publisher: AnyPublisher<Int, Fault>
    private(set) var values: [Int]
    /// Whether a failure follows the values.
    private(set) var fails: Bool
    /// How the pipeline was built, for the report of a failed test.
    private(set) var recipe: String

    init(depth: Int, scheduler: TestScheduler, random: inout SeededGenerator) {
        values = (0..<Int.random(in: 0...8, using: &random)).map { _ in Int.random(in: 0...5, using: &random) }
        fails = Int.random(in: 0..<4, using: &random) == 0
        publisher = Record(output: values, completion: fails ? .failure(.boom) : .finished).eraseToAnyPublisher()
        recipe = "\(values)\(fails ? " then failure" : "")"
        for _ in 0..<depth {
            let number = Int.random(in: 1...3, using: &random)
            switch Int.random(in: 0..<4, using: &random) {
            case 0: addOneToOne(number, scheduler: scheduler, random: &random)
            case 1: addSelection(number, random: &random)
            case 2: addGathering(number, scheduler: scheduler, random: &random)
            default: addJoin(Self(depth: depth / 2, scheduler: scheduler, random: &random), random: &random)
            }
        }
    }

    private mutating func add(_ name: String, _ next: some Publisher<Int, Fault>, _ values: [Int], fails: Bool? = nil) {
        recipe += ".\(name)"
        publisher = next.eraseToAnyPublisher()
        self.values = values
        self.fails = fails ?? self.fails
    }

    private mutating func addOneToOne(_ n: Int, scheduler: TestScheduler, random: inout SeededGenerator) {
        switch Int.random(in: 0..<8, using: &random) {
        case 0: add("map(+\(n))", publisher.map { $0 + n }, values.map { $0 + n })
        case 1: add("scan", publisher.scan(0, +), values.indices.map { values[...$0].reduce(0, +) })
        case 2: add("receive(on:)", publisher.receive(on: scheduler), values)
        case 3: add("subscribe(on:)", publisher.subscribe(on: scheduler), values)
        case 4: add("delay", publisher.delay(for: .seconds(n), scheduler: scheduler), values)
        case 5: add("retry(1)", publisher.retry(1), fails ? values + values : values)
        case 6:
            let replaced = publisher.replaceError(with: n).setFailureType(to: Fault.self)
            add("replaceError(\(n))", replaced, fails ? values + [n] : values, fails: false)
        default:
            let checked = publisher.tryMap { try reject(n, $0) }.mapError { _ in Fault.boom }
            add("tryMap(\(n))", checked, Array(values.prefix { $0 != n }), fails: fails || values.contains(n))
        }
    }

    private mutating func addSelection(_ n: Int, random: inout SeededGenerator) {
        switch Int.random(in: 0..<8, using: &random) {
        case 0: add("filter(!=\(n))", publisher.filter { $0 != n }, values.filter { $0 != n })
        case 1: add("dropFirst(\(n))", publisher.dropFirst(n), Array(values.dropFirst(n)))
        case 2: add("drop(<\(n))", publisher.drop { $0 < n }, Array(values.drop { $0 < n }))
        case 3: add("prefix(\(n))", publisher.prefix(n), Array(values.prefix(n)), fails: fails && values.count < n)
        case 4:
            let kept = Array(values.prefix { $0 != n })
            add("prefix(!=\(n))", publisher.prefix { $0 != n }, kept, fails: fails && kept == values)
        case 5:
            let match = Array(values.filter { $0 > n }.prefix(1))
            add("first(>\(n))", publisher.first { $0 > n }, match, fails: fails && match.isEmpty)
        case 6: add("replaceEmpty(\(n))", publisher.replaceEmpty(with: n), values.isEmpty && !fails ? [n] : values)
        default:
            let changes = values.indices.filter { $0 == 0 || values[$0] != values[$0 - 1] }
            add("removeDuplicates", publisher.removeDuplicates(), changes.map { values[$0] })
        }
    }

    private mutating func addGathering(_ n: Int, scheduler: TestScheduler, random: inout SeededGenerator) {
        // Which queued values a failure overtakes depends on demand, so only a stream that finishes is queued.
        switch Int.random(in: 0..<(fails ? 3 : 9), using: &random) {
        case 0: add("reduce", publisher.reduce(0, +), fails ? [] : [values.reduce(0, +)])
        case 1: add("count", publisher.count(), fails ? [] : [values.count])
        case 2: add("max", publisher.max(), fails ? [] : Array(values.sorted().suffix(1)))
        case 3: add("buffer(\(n))", publisher.buffer(size: n, prefetch: .keepFull, whenFull: .dropNewest), values)
        case 4:
            let sums = stride(from: 0, to: values.count, by: n).map { values[$0...].prefix(n).reduce(0, +) }
            add("collect(\(n))", publisher.collect(n).map { $0.reduce(0, +) }, sums)
        case 5:
            let doubled = publisher.flatMap(maxPublishers: .max(1)) { stream($0, n) }
            add("flatMap(\(n))", doubled, values.flatMap { [$0, n] })
        case 6: add("switchToLatest.last", publisher.map { stream(n, $0) }.switchToLatest().last(), values.suffix(1))
        case 7: add("flatMap.sorted", sorted(publisher.flatMap { stream($0, n) }), values.flatMap { [$0, n] }.sorted())
        default:
            let batches = publisher.collect(.byTimeOrCount(scheduler, 1, n))
            add("collect(byTime).sorted", sorted(batches.flatMap { $0.publisher }), values.sorted())
        }
    }

    private mutating func addJoin(_ other: Self, random: inout SeededGenerator) {
        let (next, name) = (other.publisher, other.recipe)
        switch Int.random(in: 0..<(fails || other.fails ? 2 : 5), using: &random) {
        case 0:
            add(
                "append(\(name))", publisher.append(next), fails ? values : values + other.values,
                fails: fails || other.fails)
        case 1:
            add(
                "catch(\(name))", publisher.catch { _ in next }, fails ? values + other.values : values,
                fails: fails && other.fails)
        case 2: add("zip(\(name))", publisher.zip(next, -), zip(values, other.values).map(-))
        case 3: add("merge(\(name)).sorted", sorted(publisher.merge(with: next)), (values + other.values).sorted())
        default:
            let last = zip(values.suffix(1), other.values.suffix(1)).map(-)
            add("combineLatest(\(name)).last", publisher.combineLatest(next, -).last(), last)
        }
    }

    /// Hides an order that depends on timing.
    private func sorted(_ publisher: some Publisher<Int, Fault>) -> some Publisher<Int, Fault> {
        publisher.collect().flatMap { Publishers.Sequence<[Int], Fault>(sequence: $0.sorted()) }
    }
}
