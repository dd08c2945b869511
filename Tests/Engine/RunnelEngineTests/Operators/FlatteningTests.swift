import Combine
import Testing

struct FlatteningTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "flatMap asks children for everything under unlimited demand", { $0.a.flatMap($0.child) },
            "subscribe -> subscription, a subscribed, a asked all",
            "request all -> nothing",
            "a 1 -> b subscribed, b asked all",
            "a 2; c 20; b 10 -> c subscribed, c asked all, got 20, got 10",
            "a finish; b finish -> nothing",
            "c finish -> finished"),
        Transcript(
            "flatMap asks children for one at a time, and buffers in arrival order", { $0.a.flatMap($0.child) },
            "a 1 -> b subscribed, b asked 1",
            "a 2",
            "c 20; b 10 -> nothing",
            "request 3 -> got 20, c asked 1, got 10, b asked 1",
            "b 11 -> got 11, b returned 1",
            "b 12 -> nothing"),
        Transcript(
            "flatMap asks for another child when one finishes, even with its value buffered",
            { $0.a.flatMap(maxPublishers: .max(1), $0.child) },
            "subscribe -> subscription, a subscribed, a asked 1",
            "a 1; b 10",
            "b finish -> a asked 1",
            "a finish -> nothing",
            "request 1 -> got 10, finished"),
        Transcript(
            "a later unlimited request flushes flatMap's buffer first", { $0.a.flatMap($0.child) },
            "a 1; b 10",
            "request all -> got 10, b asked all",
            "b 11 -> got 11"),
        Transcript(
            "flatMap waits for a child that has yet to deliver a subscription", { $0.a.flatMap($0.child) },
            "b stall; a 1",
            "a finish -> nothing",
            "b offer; b finish -> b asked 1, finished"),
        Transcript(
            "upstream's failure cancels flatMap's children and loses the buffer", { $0.a.flatMap($0.child) },
            "a 1; b 10",
            "a fail -> b cancelled, failed boom",
            "request 1 -> nothing"),
        Transcript(
            "flatMap cancels children, then upstream", { $0.a.flatMap($0.child) },
            "a 1",
            "cancel -> b cancelled, a cancelled"),
        Transcript(
            "switchToLatest cancels the old inner, then asks the new one for the unmet demand",
            { $0.a.map($0.child).switchToLatest() },
            "subscribe -> subscription, a subscribed, a asked all",
            "a 1 -> b subscribed",
            "request 3 -> b asked 3",
            "b 10 -> got 10",
            "a 2 -> b cancelled, c subscribed, c asked 2",
            "b 11; b fail -> nothing",
            "c 20 -> got 20"),
        Transcript(
            "switchToLatest cancels the late subscription of a replaced inner", { $0.a.map($0.child).switchToLatest() },
            "b stall; a 1; a 2",
            "b offer -> b cancelled"),
        Transcript(
            "switchToLatest finishes after upstream and then its inner", { $0.a.map($0.child).switchToLatest() },
            "a 1",
            "a finish -> nothing",
            "b finish -> finished"),
        Transcript(
            "switchToLatest finishes after its inner and then upstream", { $0.a.map($0.child).switchToLatest() },
            "a 1",
            "b finish -> nothing",
            "a finish -> finished"),
        Transcript(
            "an inner's failure cancels upstream", { $0.a.map($0.child).switchToLatest() },
            "a 1",
            "b fail -> a cancelled, failed boom"),
        Transcript(
            "upstream's failure cancels the inner", { $0.a.map($0.child).switchToLatest() },
            "a 1",
            "a fail -> b cancelled, failed boom"),
        Transcript(
            "switchToLatest cancels its inner, then upstream", { $0.a.map($0.child).switchToLatest() },
            "a 1",
            "cancel -> b cancelled, a cancelled"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
