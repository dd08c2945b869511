import Combine
import Testing

struct EagerOverloadTests {
    static let just: [Outcome] = [
        Outcome("21 |") { Just(2).map { $0 * 10 }.scan(1, +) },
        Outcome("#other") { Just(2).tryMap { try reject(2, $0) } },
        Outcome("3 |") { Just(2).tryScan(1, +) },
        Outcome("|") { Just(2).filter { $0 > 2 } },
        Outcome("3 |") { Just(2).compactMap { $0 + 1 } },
        Outcome("|") { Just(2).drop { $0 == 2 } },
        Outcome("2 |") { Just(2).prefix { $0 == 2 } },
        Outcome("[2] |") { Just(2).collect() },
        Outcome("1 |") { Just(2).count() },
        Outcome("false |") { Just(2).contains(3) },
        Outcome("|") { Just(2).dropFirst() },
        Outcome("2 |") { Just(2).dropFirst(0) },
        Outcome("|") { Just(2).prefix(0) },
        Outcome("2 |") { Just(2).output(at: 0) },
        Outcome("|") { Just(2).output(at: 1) },
        Outcome("2 |") { Just(2).output(in: 0..<0) },
        Outcome("|") { Just(2).output(in: -1..<3) },
        Outcome("#other") { Just(2).tryRemoveDuplicates { try reject(4, $0 + $1) > 0 } },
        Outcome("2 3 4 |") { Just(2).append(3, 4) },
        Outcome("0 1 2 |") { Just(2).prepend(0...1) },
        Outcome("nil |") { Just(Int?.none).filter { _ in true } },
    ]

    @Test(arguments: just) func onJust(outcome: Outcome) { outcome.verify() }

    static let optional: [Outcome] = [
        Outcome("21 |") { Optional(2).publisher.map { $0 * 10 }.reduce(1, +) },
        Outcome("[2] |") { Optional(2).publisher.collect() },
        Outcome("|") { Optional(2).publisher.output(in: 0..<0) },
        Outcome("2 |") { Optional(2).publisher.output(in: 0..<1) },
        Outcome("2 |") { Optional(2).publisher.replaceEmpty(with: 9) },
        Outcome("9 |") { Int?.none.publisher.replaceEmpty(with: 9) },
        Outcome("[] |") { Int?.none.publisher.collect() },
        Outcome("|") { Int?.none.publisher.count() },
        Outcome("|") { Int?.none.publisher.reduce(1, +) },
        Outcome("|") { Int?.none.publisher.allSatisfy { $0 > 0 } },
        Outcome("|") { Int?.none.publisher.contains(1) },
    ]

    @Test(arguments: optional) func onOptional(outcome: Outcome) { outcome.verify() }

    static let result: [Outcome] = [
        Outcome("21 |") { success.map { $0 * 10 }.reduce(1, +) },
        Outcome("#other") { success.tryMin { try reject(4, $0 + $1) > 0 } },
        Outcome("2 |") { success.tryMax(by: <) },
        Outcome("2 |") { success.replaceError(with: 9) },
        Outcome("9 |") { failure.replaceError(with: 9) },
        Outcome("#boom") { failure.tryMap { $0 } },
        Outcome("#boom") { failure.count() },
        Outcome("#other") { failure.mapError { _ in Fault.other } },
        Outcome("|") { failure.ignoreOutput() },
    ]

    @Test(arguments: result) func onResult(outcome: Outcome) { outcome.verify() }

    static let sequence: [Outcome] = [
        Outcome("5 11 |") { [1, 2, 3].publisher.map { $0 * 2 }.filter { $0 > 2 }.scan(1, +) },
        Outcome("Optional(1) Optional(9) |") { [1, nil].publisher.replaceNil(with: 9) },
        Outcome("nil Optional(1) nil |") { [nil, nil, 1, 1, nil].publisher.removeDuplicates() },
        Outcome("#other") { [1, 2].publisher.tryReduce(0) { try $0 + reject(2, $1) } },
        Outcome("1 |") { [2, 1, 3].publisher.min() },
        Outcome("3 |") { [2, 3, 1].publisher.max() },
        Outcome("2 |") { [1, 2, 3].publisher.last { $0 < 3 } },
        Outcome("5 6 |") { (1...).publisher.dropFirst(2).drop { $0 < 5 }.prefix(2) },
        Outcome("3 |") { [1, 2, 3, 4][2...].publisher.output(at: 2) },
        Outcome("|") { [1, 2, 3, 4][2...].publisher.output(at: 0) },
        Outcome("2 3 |") { [1, 2, 3, 4][1...].publisher.output(in: 1..<3) },
        Outcome("0 1 2 3 4 5 |") {
            [3].publisher.append(4).append(5...5).prepend(2).prepend([1].publisher).prepend(0...0)
        },
    ]

    @Test(arguments: sequence) func onSequence(outcome: Outcome) { outcome.verify() }

    static let fused: [Outcome] = [
        Outcome("20 30 |") { stream(1, 2).map { $0 + 1 }.map { $0 * 10 } },
        Outcome("-2 #other") { stream(1, 2).map { $0 + 1 }.tryMap { try reject(3, $0) }.map { -$0 } },
        Outcome("2 |") { stream(1, 2, 3).filter { $0 > 1 }.filter { $0 < 3 } },
        Outcome("2 |") { stream(1, 2, 3).filter { $0 > 1 }.tryFilter { try reject(1, $0) > 0 }.filter { $0 < 3 } },
        Outcome("nil |") { stream(1, 2).compactMap { $0 > 1 ? $0 : nil }.map { _ in Int?.none } },
        Outcome("2 |") { stream(1, 2).tryCompactMap { $0 > 1 ? $0 : nil }.compactMap { try reject(1, $0) } },
    ]

    @Test(arguments: fused) func whenFused(outcome: Outcome) { outcome.verify() }

    private static var success: Result<Int, Fault>.Publisher { .init(2) }
    private static var failure: Result<Int, Fault>.Publisher { .init(.boom) }

    @Test func closuresRunOnceWhenTheOperatorIsCalled() {
        var calls = 0
        let mapped = [1, 2].publisher.map { _ in calls += 1 }
        #expect(calls == 2)
        #expect(events(of: mapped) == "() () |")
        #expect(calls == 2)
    }
}
