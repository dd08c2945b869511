import Combine
import Testing

struct FilteringTests {
    static let outcomes: [Outcome] = [
        Outcome("1 3 |") { stream(1, 2, 3).filter { $0 != 2 } },
        Outcome("2 #other") { stream(1, 2, 3).tryFilter { try reject(3, $0) > 1 } },
        Outcome("-1 -3 |") { stream(1, 2, 3).compactMap { $0 == 2 ? nil : -$0 } },
        Outcome("-2 #other") { stream(1, 2, 3).tryCompactMap { try reject(3, $0) == 1 ? nil : -$0 } },
        Outcome("1 2 1 |") { stream(1, 1, 2, 2, 1).removeDuplicates() },
        Outcome("1 3 5 |") { stream(1, 2, 3, 4, 5).removeDuplicates { $1 - $0 < 2 } },
        Outcome("1 #other") { stream(1, 1, 2).tryRemoveDuplicates { try $0 == reject(2, $1) } },
        Outcome("2 |") { stream(2).tryRemoveDuplicates { _, _ in throw Fault.other } },
        Outcome("9 |") { stream().replaceEmpty(with: 9) },
        Outcome("1 |") { stream(1).replaceEmpty(with: 9) },
    ]

    @Test(arguments: outcomes) func sendsTheRightValues(outcome: Outcome) { outcome.verify() }

    static let transcripts: [Transcript] = [
        Transcript(
            "filter replaces a value that it discards", { $0.a.filter { $0 > 1 } },
            "request 1 -> a asked 1",
            "a 1 -> a returned 1",
            "a 2 -> got 2"),
        Transcript(
            "compactMap replaces a value that it discards", { $0.a.compactMap { $0 > 1 ? $0 : nil } },
            "request 1",
            "a 1 -> a returned 1",
            "extra 2; a 2 -> got 2, a returned 2"),
        Transcript(
            "tryFilter replaces a discarded value, but not one that throws",
            { $0.a.tryFilter { try reject(2, $0) > 5 } },
            "request 1",
            "a 1 -> a returned 1",
            "a 2 -> a cancelled, failed other",
            "a 9 -> nothing"),
        Transcript(
            "removeDuplicates replaces a duplicate", { $0.a.removeDuplicates() },
            "request 2",
            "a 1 -> got 1",
            "a 1 -> a returned 1",
            "a 2 -> got 2"),
        Transcript(
            "ignoreOutput asks for everything", { $0.a.ignoreOutput() },
            "subscribe -> a subscribed, subscription, a asked all",
            "a 1 -> nothing",
            "a fail -> failed boom"),
        Transcript(
            "replaceEmpty holds its substitute until it is requested", { $0.a.replaceEmpty(with: 9) },
            "a finish -> nothing",
            "request 1 -> got 9, finished"),
        Transcript(
            "replaceEmpty has no substitute for a failure", { $0.a.replaceEmpty(with: 9) },
            "request 1",
            "a fail -> failed boom"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
