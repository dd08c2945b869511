import Combine
import RunnelTesting
import Testing

/// One test for each row about an operator in the list of differences, in this folder's README.
@Suite(.deliberateDifference) struct OperatorDifferenceTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "a cancel after upstream has completed stops what receive(on:) and delay have queued",
            { $0.a.delay(for: 1, scheduler: $0.scheduler).receive(on: $0.scheduler) },
            "request 2; a 1; a finish; cancel",
            "wait 9 -> nothing"),
        Transcript(
            "a scheduled value that was not demanded waits for demand", { $0.a.receive(on: $0.scheduler) },
            "a 1; a finish; wait 0 -> nothing",
            "request 1; wait 0 -> got 1, finished"),
        Transcript(
            "timeout on ImmediateScheduler expires at once", { $0.a.timeout(1, scheduler: ImmediateScheduler.shared) },
            "subscribe -> a subscribed, subscription, a cancelled, finished"),
        Transcript(
            "subscribe(on:) allows a request inside a request",
            { _ in stream(1, 2).subscribe(on: ImmediateScheduler.shared) },
            "inside request 1; request 1 -> got 1, back, got 2, finished"),
        Transcript(
            "buffer's error closure may call back into the pipeline",
            { rig in rig.a.buffer(size: 0, prefetch: .byRequest, whenFull: .customError { request(rig) }) },
            "a 1 -> a cancelled, failed other"),
        Transcript(
            "a child of flatMap may call back from its cancel",
            { rig in rig.a.flatMap { _ in rig.b.handleEvents(receiveCancel: { _ = request(rig) }) } },
            "a 1",
            "a fail -> b cancelled, failed boom"),
        Transcript(
            "a child's failure cancels flatMap's upstream", { $0.a.flatMap($0.child) },
            "a 1; a 2",
            "b fail -> c cancelled, a cancelled, failed boom"),
        Transcript(
            "a cancel before catch's replacement has subscribed is kept", { rig in rig.a.catch { _ in rig.b } },
            "b stall; request 1; a fail; cancel",
            "b offer -> b cancelled"),
        Transcript(
            "replaceEmpty forwards demand", { $0.a.replaceEmpty(with: 9) },
            "subscribe -> a subscribed, subscription",
            "request 2 -> a asked 2"),
        Transcript(
            "buffer finishes with no spare demand",
            { $0.a.buffer(size: 2, prefetch: .byRequest, whenFull: .dropNewest) },
            "a 1; a finish",
            "request 1 -> got 1, finished"),
        Transcript(
            "collect by time keeps to demand, and honours extra demand for a timer's batch",
            { $0.a.collect(.byTimeOrCount($0.scheduler, 1, 5)) },
            "request 1; a 1; wait 1",
            "a 2; wait 1 -> nothing",
            "extra 1; request 1; wait 1 -> a asked 5, got [2], a asked 5",
            "extra 0; a 3; wait 1",
            "a 4; a finish; wait 1 -> nothing",
            "request 1; wait 0 -> got [4], finished"),
        Transcript(
            "a value that drop(untilOutputFrom:) drops costs no demand", { $0.a.drop(untilOutputFrom: $0.b) },
            "request 1",
            "a 1 -> a returned 1"),
        Transcript(
            "a trigger is cancelled when the stream ends",
            { $0.a.drop(untilOutputFrom: $0.b).prefix(untilOutputFrom: $0.c) },
            "b 0",
            "c 0 -> a cancelled, b cancelled, c cancelled, finished"),
        Transcript(
            "prefix(untilOutputFrom:) hands over its subscription first", { $0.a.prefix(untilOutputFrom: Just(0)) },
            "subscribe -> subscription, finished, a subscribed, a cancelled"),
        Transcript(
            "zip and combineLatest hand over their subscription first", { $0.a.zip($0.b).combineLatest($0.c) },
            "a stall; subscribe -> subscription, a subscribed, b subscribed, c subscribed",
            "request 2 -> b asked 2, c asked 2",
            "a offer -> a asked 2"),
        Transcript(
            "a request during zip's delivery goes to every side as a request", { $0.a.zip($0.b) },
            "request 1; a 1; inside request 2",
            "b 7 -> got (1, 7), a asked 2, b asked 2, back"),
        Transcript(
            "zip does not cancel the side that failed", { $0.a.zip($0.b) },
            "b 7; a fail -> b cancelled, failed boom"),
        Transcript(
            "combineLatest keeps the newest tuple for the next request", { $0.a.combineLatest($0.b) },
            "request 1; a 1; b 7",
            "a 2; a finish; b finish -> nothing",
            "request 1 -> got (2, 7), finished"),
        Transcript(
            "combineLatest replaces a value that its subscriber fed back", { $0.a.combineLatest($0.b) },
            "request 2; a 1; inside a 2",
            "b 7 -> got (1, 7), back, a asked 1"),
        Transcript(
            "a value that a request draws out during combineLatest's delivery makes a tuple",
            { stream(1, 2).combineLatest($0.b) },
            "request 1; inside request 1",
            "b 7 -> got (1, 7), b asked 1, back, got (2, 7)"),
        Transcript(
            "combineLatest replaces values that made no tuple, and shares extra demand", { $0.a.combineLatest($0.b) },
            "request 3; a 1; a 2; a 3; extra 1",
            "b 7 -> got (3, 7), a asked 2, a asked 1, b returned 1"),
        Transcript(
            "combineLatest replaces one upstream's unused values before the next one's",
            { stream(1, 2, 3, 4, 5, 6).combineLatest(stream(11, 12, 13, 14, 15), $0.c) },
            "request 3",
            "c 7 -> got (3, 13, 7), got (4, 13, 7), got (5, 13, 7)"),
        Transcript(
            "a subscriber that is behind also catches up when it returns demand", { $0.current },
            "extra 1; inside current 1",
            "request 1 -> got 0, back, got 1"),
        Transcript(
            "an erased append moves on once the subscribe call that is running has returned",
            { $0.a.append($0.current).append($0.b).eraseToAnyPublisher() },
            "request all; inside current finish",
            "a finish -> got 0, back, b subscribed, b asked all"),
        Transcript(
            "events that break the protocol do not trap", { $0.a.removeDuplicates() },
            "a stall; subscribe",
            "a 1 -> got 1",
            "a finish -> subscription, finished",
            "a fail -> nothing"),
        Transcript(
            "an early value that decides the result waits for demand", { $0.a.first() },
            "a stall; subscribe",
            "a 1 -> subscription",
            "request 1 -> got 1, finished"),
        Transcript(
            "replaceEmpty drops a value that was not demanded", { $0.a.replaceEmpty(with: 9) },
            "a 1 -> nothing",
            "request 1; a 2 -> a asked 1, got 2"),
    ]

    @Test(arguments: transcripts) func differsOnPurpose(transcript: Transcript) throws { try transcript.verify() }

    private static func request(_ rig: OperatorRig) -> Fault {
        rig.subscription?.request(.max(1))
        return .other
    }
}
