import Combine
import RunnelTesting
import Testing

struct BatchingTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "collect(n) multiplies demand, and flushes its remainder", { $0.a.collect(2) },
            "request 3 -> a asked 6",
            "extra 2; a 1 -> nothing",
            "a 2 -> got [1, 2], a returned 4",
            "a 3; a finish -> got [3], finished"),
        Transcript(
            "collect(n) sends no empty remainder", { $0.a.collect(1) },
            "request all -> a asked all",
            "a 1; a finish -> got [1], finished"),
        Transcript(
            "collect(n) discards its remainder on failure", { $0.a.collect(2) },
            "request 1; a 1",
            "a fail -> failed boom"),
        Transcript(
            "byTime pulls one value at a time, and skips an empty window", { $0.a.collect(.byTime($0.scheduler, 2)) },
            "request 5 -> a asked 1",
            "a 1; a 2 -> a returned 1, a returned 1",
            "wait 1 -> nothing",
            "wait 1 -> got [1, 2]",
            "wait 4 -> nothing"),
        Transcript(
            "byTime keeps its values through a tick with no demand", { $0.a.collect(.byTime($0.scheduler, 2)) },
            "request 1; a 1; wait 2; a 2",
            "wait 2 -> nothing",
            "request 1; a 3",
            "wait 2 -> got [2, 3]"),
        Transcript(
            "byTime schedules its remainder as soon as upstream finishes", { $0.a.collect(.byTime($0.scheduler, 2)) },
            "request 1; a 1",
            "a finish -> nothing",
            "wait 0 -> got [1], finished"),
        Transcript(
            "byTime loses its remainder on failure", { $0.a.collect(.byTime($0.scheduler, 2)) },
            "request 1; a 1",
            "a fail -> nothing",
            "wait 0 -> failed boom",
            "wait 5 -> nothing"),
        Transcript(
            "byTimeOrCount schedules a full batch, and does not restart its timer",
            { $0.a.collect(.byTimeOrCount($0.scheduler, 3, 2)) },
            "request 2 -> a asked 4",
            "wait 2; extra 1; a 1; a 2 -> nothing",
            "wait 0 -> got [1, 2], a asked 2",
            "extra 0; a 3",
            "wait 1 -> got [3]"),
        Transcript(
            "byRequest asks for everything before it hands over a subscription",
            { $0.a.buffer(size: 5, prefetch: .byRequest, whenFull: .dropNewest) },
            "subscribe -> a subscribed, a asked all, subscription",
            "a 1; a 2 -> nothing",
            "request 3 -> got 1, got 2",
            "a 3 -> got 3"),
        Transcript(
            "keepFull asks for one more for each value handed down",
            { $0.a.buffer(size: 3, prefetch: .keepFull, whenFull: .dropNewest) },
            "subscribe -> a subscribed, a asked 3, subscription",
            "a 1; a 2 -> nothing",
            "request 3 -> got 1, got 2, a asked 2",
            "a 3 -> got 3, a returned 1"),
        Transcript(
            "dropNewest discards the arriving value",
            { $0.a.buffer(size: 2, prefetch: .byRequest, whenFull: .dropNewest) },
            "a 1; a 2; a 3; a finish -> nothing",
            "request all -> got 1, got 2, finished"),
        Transcript(
            "dropOldest discards the head of the queue",
            { $0.a.buffer(size: 2, prefetch: .byRequest, whenFull: .dropOldest) },
            "a 1; a 2; a 3; a finish -> nothing",
            "request all -> got 2, got 3, finished"),
        Transcript(
            "customError cancels upstream, and fails after the values that are next requested",
            { $0.a.buffer(size: 2, prefetch: .byRequest, whenFull: .customError { .other }) },
            "a 1; a 2",
            "a 3 -> a cancelled",
            "request 1 -> got 1, failed other"),
        Transcript(
            "buffer passes a failure on at once", { $0.a.buffer(size: 2, prefetch: .byRequest, whenFull: .dropOldest) },
            "a 1; a fail -> failed boom",
            "request 1 -> nothing"),
        Transcript(
            "a request during buffer's delivery only adds to the count",
            { $0.a.buffer(size: 2, prefetch: .byRequest, whenFull: .dropOldest) },
            "a 1; a 2; inside request 1",
            "request 1 -> got 1, back, got 2"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
