import Foundation
import RunnelSeeded
import RunnelTesting
import Testing

@Suite struct MarbleTests {
    let marbles = Marbles()

    @Test func debounceKeepsTheLastOfABurst() throws {
        let marbles = Marbles()
        let keys = try marbles.hot("-a-b-----c-|")
        let settled = keys.debounce(for: 3, scheduler: marbles.scheduler)
        try marbles.expect(settled, "------b----|")
        try keys.expectSubscriptions("^----------!")
    }

    @Test func aColdSourceStartsAfreshAndAHotOneDoesNot() throws {
        let cold = try marbles.cold("a-b|")
        try marbles.expect(cold.append(cold), "--a-ba-b|", subscription: "--^")
        try cold.expectSubscriptions("--^--!", "-----^--!")

        let hot = try marbles.hot("abcdef|")
        try marbles.expect(hot, "--cd", subscription: "--^-!")
        try hot.expectSubscriptions("--^-!")
    }

    @Test func aColdSourceWaitsForDemandAndAHotOneDoesNot() throws {
        let recorders = try [marbles.cold("ab|"), marbles.hot("ab|")].map { $0.record(demand: .max(1)) }
        try marbles.scheduler.run()
        for recorder in recorders { recorder.request(.max(1)) }
        #expect(recorders.map(\.values) == [["a", "b"], ["a"]])
        #expect(recorders.map(\.isFinished) == [true, true])
    }

    @Test func symbolsStandForValuesAndFailures() throws {
        let source = try marbles.cold("x (yx) #", values: ["x": 1, "y": 21], failure: Fault.broken)
        try marbles.expect(source.map { $0 * 2 }, "2(z2)#", values: ["z": 42], failure: Fault.broken)
        try marbles.expect(source, "a(cb)#", values: ["a": 1, "b": 1, "c": 21])
    }

    @Test func aMismatchDrawsBothAndMarksTheFirstDifference() throws {
        let source = try marbles.cold("-(ab)--c|")
        let failure = failure { try marbles.expect(source, "-(ab)-c-|") }
        let expected = """
            The events differ: expected 'c' at tick 3, got 'c' at tick 4.
                expected  -(ab)-c-|
                actual    -(ab)--c|
                                ^ first difference
            """
        #expect(failure?.description == expected)
    }

    @Test func eachKindOfDifferenceIsNamed() throws {
        let source = try marbles.cold("a#", values: ["a": 10], failure: Fault.broken)
        let late = source.delay(for: 0.25, scheduler: marbles.scheduler)
        let cases: [(String, () throws -> Void)] = [
            ("expected 'a' at tick 0, got '?' (10) at tick 0", { try marbles.expect(source, "a#") }),
            ("got 'a' (10) 0.25 s after tick 0", { try marbles.expect(late, "a#", values: ["a": 10]) }),
            ("expected nothing more, got '#' (failure: broken)", { try marbles.expect(source.ignoreOutput(), "") }),
            ("got '?' (failure: broken)", { try marbles.expect(source.ignoreOutput(), "-#", failure: Fault.other) }),
            ("expected '|' at tick 0, got '?' (\"|\")", { try marbles.expect(Just("|"), "|") }),
            (
                "expected 'a' at tick 1, got nothing",
                { try marbles.expect(Empty<Int, Never>(completeImmediately: false), "-a") }
            ),
            ("Subscription 1 differs: expected nothing more, got '^'", { try source.expectSubscriptions() }),
            ("Subscription 1 differs: expected '^' at tick 0", { try marbles.cold("a").expectSubscriptions("^") }),
        ]
        for (text, check) in cases {
            let description = failure(of: check)?.description ?? "no failure"
            #expect(description.contains(text))
        }
    }

    @Test func aDistantEventIsDrawnWithoutTheWayThere() {
        let distant = Just("a").delay(for: 1_000_000_000, scheduler: marbles.scheduler)
        let description = failure { try marbles.expect(distant, "") }?.description ?? ""
        #expect(description.contains("actual    …" + String(repeating: "-", count: 40) + "(a|)"))
    }

    #if !canImport(Darwin)
    @Test func anEndlessTimerNeedsACancel() throws {
        try withVirtualTime { _ in
            let ticks = Timer.publish(every: 0.2, on: .main, in: .common).autoconnect().map { _ in "t" }
            try Marbles(tick: .milliseconds(100)).expect(ticks, "--t-t", subscription: "^-----!")
        }
    }
    #endif

    @Test(arguments: [
        ("-a(b", 2, "never closed"), ("a)", 1, "no group"), ("-()", 2, "empty"), ("((a))", 1, "cannot hold '('"),
        ("(a-b)", 2, "cannot hold '-'"), ("a|-b", 3, "follow the completion"), ("é ^", 2, "subscription diagram"),
        ("--#", 2, "'failure'"),
    ])
    func aMalformedDiagramIsRefusedWithItsPlace(diagram: String, offset: Int, cause: String) {
        let failure = failure { _ = try marbles.cold(diagram) }
        #expect(failure?.reason == .malformedDiagram(offset: offset))
        #expect(failure?.description.contains(cause) == true)
    }

    @Test func otherMisusesAreRefusedToo() {
        let expected = """
            The marble diagram is wrong at offset 3: 'b' is not among the values.
                -a-b
                   ^
            """
        #expect(failure { _ = try marbles.hot("-a-b", values: ["a": 1]) }?.description == expected)
        for (subscription, offset) in [("-!", 1), ("^^", 1), ("^!!", 2), ("^a", 1), ("--", 2)] {
            let failure = failure { try marbles.expect(Just(1), "", subscription: subscription) }
            #expect(failure?.reason == .malformedDiagram(offset: offset))
        }
    }

    /// Any string is either refused at a place within it, or plays events that match it and not a shifted copy.
    @Test(arguments: 0..<10 as Range<UInt64>) func anyStringIsRefusedOrMatchesItself(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let alphabet = Array("------aabb1?é🙂 \n(())|#^!")
        for _ in 0..<200 {
            let count = Int.random(in: 0...8, using: &random)
            let text = String((0..<count).compactMap { _ in alphabet.randomElement(using: &random) })
            do {
                let source = try marbles.cold(text, failure: Fault.broken)
                try marbles.expect(source, text)
                let hasEvents = text.contains { !"- \n".contains($0) }
                let shifted = failure { try marbles.expect(source, "-" + text) }
                #expect(shifted?.reason == (hasEvents ? .mismatch : nil), "\(text)")
            } catch let failure as TestFailure {
                guard let offset = failure.reason.diagramOffset else { throw failure }
                #expect(offset < count, "\(text)")
            }
        }
    }
}
