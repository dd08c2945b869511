import Combine
import RunnelTesting
import Testing

struct TimingTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "receive(on:) schedules values and completion, and nothing else", { $0.a.receive(on: $0.scheduler) },
            "subscribe -> a subscribed, subscription",
            "request 1 -> a asked 1",
            "extra 2; a 1 -> nothing",
            "wait 0 -> got 1, a asked 2",
            "extra 0; a 2; a fail -> nothing",
            "wait 0 -> got 2, failed boom"),
        Transcript(
            "a cancel suppresses what receive(on:) has queued", { $0.a.receive(on: $0.scheduler) },
            "request 1; a 1",
            "cancel -> a cancelled",
            "wait 0 -> nothing"),
        Transcript(
            "delay shifts each event, and a failure does not overtake values",
            { $0.a.delay(for: 2, scheduler: $0.scheduler) },
            "request 5 -> a asked 5",
            "a 1; wait 1; a 2; a fail -> nothing",
            "wait 1 -> got 1",
            "wait 1 -> got 2, failed boom"),
        Transcript(
            "subscribe(on:) schedules the subscribe call, requests and the cancel",
            { $0.a.subscribe(on: $0.scheduler) },
            "subscribe -> nothing",
            "wait 0 -> a subscribed, subscription",
            "request 2 -> nothing",
            "wait 0 -> a asked 2",
            "extra 1; a 1 -> got 1, a returned 1",
            "cancel; a 2 -> nothing",
            "wait 0 -> a cancelled"),
        Transcript(
            "debounce sends the last value of a burst", { $0.a.debounce(for: 2, scheduler: $0.scheduler) },
            "subscribe -> a subscribed, subscription, a asked all",
            "request 5 -> nothing",
            "a 1; wait 1; a 2; wait 1 -> nothing",
            "wait 1 -> got 2",
            "wait 9 -> nothing"),
        Transcript(
            "debounce drops a value that falls due with no demand", { $0.a.debounce(for: 2, scheduler: $0.scheduler) },
            "a 1; wait 2; request 1; wait 9 -> nothing",
            "a 2; wait 2 -> got 2"),
        Transcript(
            "debounce drops its pending value on completion", { $0.a.debounce(for: 2, scheduler: $0.scheduler) },
            "request 1; a 1; a finish -> nothing",
            "wait 0 -> finished",
            "wait 9 -> nothing"),
        Transcript(
            "throttle keeps the latest of a burst, the first burst included",
            { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: true) },
            "request all",
            "a 1; a 2; a 3 -> nothing",
            "wait 0 -> got 3",
            "a 4; wait 2; a 5 -> nothing",
            "wait 1 -> got 5"),
        Transcript(
            "throttle keeps the first of a burst, and sends it at the window's end",
            { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: false) },
            "request all; a 1; a 2; a 3",
            "wait 0 -> got 1",
            "a 4; wait 2; a 5 -> nothing",
            "wait 1 -> got 4"),
        Transcript(
            "throttle has no fixed grid", { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: true) },
            "request all; a 1; wait 4",
            "a 2; wait 0 -> got 2",
            "a 3; wait 2 -> nothing",
            "wait 1 -> got 3"),
        Transcript(
            "throttle drops a value that arrives with no demand",
            { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: true) },
            "a 1; wait 0; request 1; wait 9 -> nothing",
            "a 2; wait 0 -> got 2"),
        Transcript(
            "even a failure follows throttle's pending value",
            { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: true) },
            "request all; a 1; wait 0",
            "a 2; a fail; wait 2 -> nothing",
            "wait 1 -> got 2, failed boom"),
        Transcript(
            "with nothing pending, throttle schedules completion at once",
            { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: true) },
            "request all; a 1; wait 0",
            "a finish -> nothing",
            "wait 0 -> finished"),
        Transcript(
            "a cancel drops throttle's pending value and completion",
            { $0.a.throttle(for: 3, scheduler: $0.scheduler, latest: true) },
            "request all; a 1; wait 0; a 2; a finish; cancel",
            "wait 9 -> nothing"),
        Transcript(
            "timeout finishes, even with no request", { $0.a.timeout(3, scheduler: $0.scheduler) },
            "wait 2 -> nothing",
            "wait 1 -> a cancelled, finished"),
        Transcript(
            "timeout restarts on the first request and on each value",
            { $0.a.timeout(3, scheduler: $0.scheduler) { .other } },
            "wait 2; request 2 -> a asked 2",
            "wait 2; a 1 -> nothing",
            "wait 0 -> got 1",
            "wait 2; request 1 -> a asked 1",
            "wait 1 -> a cancelled, failed other"),
        Transcript(
            "completion stops timeout's timer", { $0.a.timeout(3, scheduler: $0.scheduler) { .other } },
            "a finish -> nothing",
            "wait 9 -> finished"),
        Transcript(
            "measureInterval counts from the subscription, then from each value",
            { $0.a.measureInterval(using: $0.scheduler).map(\.duration.components.seconds) },
            "request 1 -> a asked 1",
            "extra 1; wait 2; a 0 -> got 2, a asked 1",
            "extra 0; wait 3; a 0 -> got 3"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

}
