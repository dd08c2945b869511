import Combine
import Foundation
import Testing

struct DemandTests {
    typealias Demand = Subscribers.Demand

    private let two = Demand.max(2)
    private let largest = Demand.max(.max)

    @Test func arithmeticSaturatesAtUnlimited() {
        let finite: [Demand] = [two + two, two + 3, two + (-2), two - 1, two - two, two * 3]
        #expect(finite.map(\.max) == [4, 5, 0, 1, 0, 6])
        let all = Demand.unlimited
        let unlimited: [Demand] = [largest + 1, largest + largest, largest * 2, all - 5, all - all, all * 0, two + all]
        #expect(unlimited.compactMap(\.max) == [])
        let none: [Demand] = [two - all, largest - (-1)]
        #expect(none.map(\.max) == [0, 0])
    }

    @Test func compoundAssignmentMatchesArithmetic() {
        var demand = two
        demand += 3
        demand *= 2
        demand -= two
        demand -= 1
        demand += two
        #expect(demand.max == 9)
    }

    @Test func theLargestFiniteDemandIsBelowUnlimited() {
        let all = Demand.unlimited
        let againstDemand: [Bool] = [largest < all, largest != all, all <= all, all >= largest, all > two]
        let againstInt: [Bool] = [all != Int.max, all > Int.max, two == 2, two < 3, two <= 2, two >= 2, two > -1]
        let fromInt: [Bool] = [Int.max < all, 2 == two, 3 != two, 3 > two, 2 >= two, 2 <= two]
        #expect(!(againstDemand + againstInt + fromInt).contains(false))
    }

    @Test func demandEncodesAsOneUnsignedNumber() throws {
        let json = try JSONEncoder().encode([two, .unlimited])
        #expect(String(decoding: json, as: UTF8.self) == "[2,9223372036854775808]")
        let decoded = try JSONDecoder().decode([Demand].self, from: Data("[2,18446744073709551615]".utf8))
        #expect(decoded == [two, .unlimited])
        #expect(throws: (any Error).self) { try JSONDecoder().decode([Demand].self, from: Data("[-1]".utf8)) }
    }

    @Test func completionEncodesItsSuccess() throws {
        let completions: [Subscribers.Completion<Fault>] = [.finished, .failure(.boom)]
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let json = try encoder.encode(completions)
        #expect(String(decoding: json, as: UTF8.self) == #"[{"success":true},{"error":{"boom":{}},"success":false}]"#)
        #expect(try JSONDecoder().decode([Subscribers.Completion<Fault>].self, from: json) == completions)
    }
}
