import Combine
import Testing

struct LimitingTests {
    static let outcomes: [Outcome] = [
        Outcome("2 3 |") { stream(1, 2, 3).dropFirst() },
        Outcome("|") { stream(1, 2, 3).dropFirst(5) },
        Outcome("2 1 |") { stream(1, 2, 1).drop { $0 < 2 } },
        Outcome("2 3 |") { stream(1, 2, 3).tryDrop { try reject(3, $0) < 2 } },
        Outcome("1 |") { stream(1, 2, 1).prefix { $0 < 2 } },
        Outcome("1 #other") { stream(1, 2, 3).tryPrefix { try reject(2, $0) < 3 } },
        Outcome("1 2 3 |") { stream(1, 2, 3).prefix(5) },
        Outcome("|") { stream(1, 2, 3).prefix(0) },
        Outcome("2 |") { stream(1, 2, 3).output(at: 1) },
        Outcome("|") { stream(1, 2, 3).output(at: 3) },
        Outcome("2 3 |") { stream(1, 2, 3).output(in: 1...) },
        Outcome("1 2 |") { stream(1, 2, 3).output(in: ...1) },
        Outcome("|") { stream(1, 2, 3).output(in: 1..<1) },
        Outcome("|") { stream(1, 2).prefix(untilOutputFrom: Just(0)) },
        Outcome("1 2 |") { stream(1, 2).drop(untilOutputFrom: stream(0)) },
    ]

    @Test(arguments: outcomes) func sendsTheRightValues(outcome: Outcome) { outcome.verify() }

    static let transcripts: [Transcript] = [
        Transcript(
            "dropFirst pulls what it drops, with no demand", { $0.a.dropFirst(2) },
            "subscribe -> subscription, a subscribed, a asked 2",
            "a 1; a 2 -> nothing",
            "request 1 -> a asked 1",
            "extra 1; a 3 -> got 3, a returned 1"),
        Transcript(
            "dropFirst adds the demand that came before upstream's subscription", { $0.a.dropFirst(2) },
            "a stall; subscribe",
            "request 3 -> nothing",
            "a offer -> a asked 5"),
        Transcript(
            "dropFirst(0) makes no empty request", { $0.a.dropFirst(0) },
            "subscribe -> subscription, a subscribed"),
        Transcript(
            "drop(while:) replaces what it drops", { $0.a.drop { $0 < 2 } },
            "request 2",
            "a 1 -> a returned 1",
            "a 2 -> got 2",
            "a 1 -> got 1"),
        Transcript(
            "prefix(while:) withholds the value that fails", { $0.a.prefix { $0 < 2 } },
            "request 5; extra 1",
            "a 1 -> got 1, a returned 1",
            "a 2 -> a cancelled, finished"),
        Transcript(
            "output(in:) forwards demand uncapped, and finishes straight after its last value",
            { $0.a.output(in: 1...2) },
            "request 9 -> a asked 9",
            "a 1 -> a returned 1",
            "a 2 -> got 2",
            "extra 4; a 3 -> got 3, a cancelled, finished, a returned 4"),
        Transcript(
            "prefix(0) finishes once upstream sends something", { $0.a.prefix(0) },
            "subscribe -> a subscribed, subscription",
            "request 1",
            "a 1 -> a cancelled, finished"),
        Transcript(
            "drop(untilOutputFrom:) subscribes to its trigger first", { $0.a.drop(untilOutputFrom: $0.b) },
            "subscribe -> subscription, b subscribed, b asked 1, a subscribed",
            "request all -> a asked all",
            "a 1; b 0",
            "a 2 -> got 2",
            "b finish -> nothing",
            "a 3 -> got 3"),
        Transcript(
            "drop(untilOutputFrom:) takes the completion of a silent trigger", { $0.a.drop(untilOutputFrom: $0.b) },
            "b fail -> a cancelled, failed boom"),
        Transcript(
            "drop(untilOutputFrom:) cancels upstream, then the trigger", { $0.a.drop(untilOutputFrom: $0.b) },
            "cancel -> a cancelled, b cancelled"),
        Transcript(
            "prefix(untilOutputFrom:) forwards demand, and cancels upstream, then the trigger",
            { $0.a.prefix(untilOutputFrom: $0.b) },

            "request 2 -> a asked 2",
            "a 1 -> got 1",
            "cancel -> a cancelled, b cancelled"),
        Transcript(
            "prefix(untilOutputFrom:) ignores a trigger that fails", { $0.a.prefix(untilOutputFrom: $0.b) },
            "request 1",
            "b fail -> nothing",
            "a 1 -> got 1"),
        Transcript(
            "prefix(untilOutputFrom:) cancels its trigger when upstream completes",
            { $0.a.prefix(untilOutputFrom: $0.b) },
            "a finish -> b cancelled, finished"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
