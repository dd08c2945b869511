import Combine
import Testing

struct ReducingTests {
    static let outcomes: [Outcome] = [
        Outcome("16 |") { stream(1, 2, 3).reduce(10, +) },
        Outcome("#other") { stream(1, 2, 3).tryReduce(10) { try $0 + reject(2, $1) } },
        Outcome("[1, 2] |") { stream(1, 2).collect() },
        Outcome("2 |") { stream(5, 5).count() },
        Outcome("1 |") { stream(2, 1, 3).min() },
        Outcome("3 |") { stream(2, 3, 1).max() },
        Outcome("11 |") { stream(20, 11, 12).min { $0 / 10 < $1 / 10 } },
        Outcome("21 |") { stream(11, 21, 22).max { $0 / 10 < $1 / 10 } },
        Outcome("11 |") { stream(20, 11, 12).tryMin { $0 / 10 < $1 / 10 } },
        Outcome("21 |") { stream(11, 21, 22).tryMax { $0 / 10 < $1 / 10 } },
        Outcome("#other") { stream(1, 2).tryMax { _, _ in throw Fault.other } },
        Outcome("true |") { stream(1, 2).contains(2) },
        Outcome("false |") { stream(1, 2).contains { $0 > 2 } },
        Outcome("#other") { stream(1, 2).tryContains { try reject(2, $0) > 2 } },
        Outcome("false |") { stream(1, 2).allSatisfy { $0 < 2 } },
        Outcome("true |") { stream(1, 2).tryAllSatisfy { try reject(3, $0) < 3 } },
        Outcome("2 |") { stream(1, 2, 3).first { $0 > 1 } },
        Outcome("2 |") { stream(1, 2, 3).tryFirst { try reject(3, $0) > 1 } },
        Outcome("3 |") { stream(1, 2, 3).last() },
        Outcome("2 |") { stream(1, 2, 3).last { $0 < 3 } },
        Outcome("#other") { stream(1, 2, 3).tryLast { try reject(3, $0) < 3 } },
        Outcome("10 |") { stream().reduce(10, +) },
        Outcome("[] |") { stream().collect() },
        Outcome("0 |") { stream().count() },
        Outcome("false |") { stream().contains(1) },
        Outcome("true |") { stream().allSatisfy { _ in false } },
        Outcome("|") { stream().first() },
        Outcome("|") { stream().last() },
        Outcome("|") { stream().min() },
        Outcome("|") { stream().max() },
    ]

    @Test(arguments: outcomes) func sendsTheRightValues(outcome: Outcome) { outcome.verify() }

    static let transcripts: [Transcript] = [
        Transcript(
            "a reducer asks for everything, and its result waits for a request", { $0.a.reduce(0, +) },
            "subscribe -> a subscribed, subscription, a asked all",
            "a 1; a 2; a finish -> nothing",
            "request 1 -> got 3, finished",
            "request 1 -> nothing"),
        Transcript(
            "requests never travel up", { $0.a.collect() },
            "request 5 -> nothing",
            "extra 1; a 1 -> nothing",
            "a finish -> got [1], finished"),
        Transcript(
            "even a bare finish waits for a request", { $0.a.last() },
            "a finish -> nothing",
            "request 1 -> finished"),
        Transcript(
            "a failure goes out at once, and the partial result is lost", { $0.a.count() },
            "a 1; a fail -> failed boom",
            "request 1 -> nothing"),
        Transcript(
            "first cancels upstream at the deciding value, with no demand yet", { $0.a.first() },
            "a 1 -> a cancelled",
            "a 2; a fail -> nothing",
            "request 1 -> got 1, finished"),
        Transcript(
            "contains stops at the deciding value", { $0.a.contains(2) },
            "request 1; a 1 -> nothing",
            "a 2 -> a cancelled, got true, finished"),
        Transcript(
            "allSatisfy stops at the deciding value", { $0.a.allSatisfy { $0 < 2 } },
            "request 1; a 1 -> nothing",
            "a 2 -> a cancelled, got false, finished"),
        Transcript(
            "a throw does not wait for demand", { $0.a.tryReduce(0) { try $0 + reject(1, $1) } },
            "a 1 -> a cancelled, failed other"),
        Transcript(
            "a cancel discards a waiting result", { $0.a.max() },
            "a 1; a finish",
            "cancel; request 1 -> nothing"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
