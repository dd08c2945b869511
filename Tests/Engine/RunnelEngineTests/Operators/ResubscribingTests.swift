import Combine
import Testing

struct ResubscribingTests {
    static let outcomes: [Outcome] = [
        Outcome("1 2 3 4 5 |") { stream(1).append(2, 3).append([4]).append(stream(5)) },
        Outcome("1 2 3 4 5 |") { stream(5).prepend(3, 4).prepend([2]).prepend(stream(1)) },
        Outcome("1 1 1 #boom") { stream(1).append(Fail(error: .boom)).retry(2) },
        Outcome("1 #boom") { stream(1).append(Fail(error: .boom)).retry(0) },
        Outcome("1 9 |") { stream(1).append(Fail(error: .boom)).catch { _ in Just(9) } },
        Outcome("1 9 |") { stream(1).append(Fail(error: .boom)).tryCatch { _ in Just(9) } },
        Outcome("1 9 |") { stream(1).append(Fail(error: .boom)).replaceError(with: 9) },
    ]

    @Test(arguments: outcomes) func sendsTheRightValues(outcome: Outcome) { outcome.verify() }

    static let transcripts: [Transcript] = [
        Transcript(
            "append subscribes to its second part when the first finishes, with the unmet demand",
            { $0.a.append($0.b) },
            "subscribe -> a subscribed, subscription",
            "request 3 -> a asked 3",
            "a 1 -> got 1",
            "a finish -> b subscribed, b asked 2",
            "b 2; b finish -> got 2, finished"),
        Transcript(
            "append asks for nothing when no demand is left", { $0.a.append($0.b) },
            "request 1; a 1",
            "a finish -> b subscribed",
            "request 1 -> b asked 1",
            "cancel -> b cancelled"),
        Transcript(
            "a failure skips append's second part", { $0.a.append($0.b) },
            "a fail -> failed boom"),
        Transcript(
            "catch carries demand over, and its replacement's failure is final",
            { rig in rig.a.catch { _ in rig.b } },
            "request 2; extra 1; a 1",
            "a fail -> b subscribed, b asked 2",
            "b fail -> failed boom"),
        Transcript(
            "a throw from tryCatch's handler is the failure", { $0.a.tryCatch { _ -> Just<Int> in throw Fault.other } },
            "a fail -> failed other"),
        Transcript(
            "retry subscribes again with the unmet demand, and values do not reset its count", { $0.a.retry(1) },
            "request 3; a 1",
            "a fail -> a subscribed, a asked 2",
            "a 2; a fail -> got 2, failed boom"),
        Transcript(
            "retry sends extra demand as a request", { $0.a.retry(1) },
            "request 1; extra 2",
            "a 1 -> got 1, a asked 2"),
        Transcript(
            "retries of nil have no limit", { Publishers.Retry(upstream: $0.a, retries: nil) },
            "a fail; a fail",
            "a fail -> a subscribed",
            "a finish -> finished"),
        Transcript(
            "replaceError sends its substitute at once if demand remains", { $0.a.replaceError(with: 9) },
            "request 2; a 1",
            "a fail -> got 9, finished"),
        Transcript(
            "replaceError otherwise waits for a request", { $0.a.replaceError(with: 9) },
            "request 1; a 1",
            "a fail -> nothing",
            "request 1 -> got 9, finished"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
