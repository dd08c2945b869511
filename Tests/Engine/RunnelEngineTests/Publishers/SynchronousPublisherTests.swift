import Combine
import Foundation
import Testing

struct SynchronousPublisherTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "Just waits for a request, and ignores a re-entrant one", { _ in Just(1) },
            "subscribe -> subscription",
            "inside request 1; request 1 -> got 1, back, finished",
            "request 1 -> nothing"),
        Transcript(
            "a cancel beforehand silences Just", { _ in Just(1) },
            "cancel; request 1 -> nothing"),
        Transcript(
            "an optional with a value waits for a request", { _ in Optional(1).publisher },
            "subscribe -> subscription",
            "request 1 -> got 1, finished"),
        Transcript(
            "a successful result waits for a request", { _ in Result<Int, Fault>.success(1).publisher },
            "subscribe -> subscription",
            "request 1 -> got 1, finished"),
        Transcript(
            "nil finishes with no demand", { _ in Int?.none.publisher },
            "subscribe -> subscription, finished"),
        Transcript(
            "a failed result fails with no demand", { _ in Result<Int, Fault>.failure(.boom).publisher },
            "subscribe -> subscription, failed boom"),
        Transcript(
            "Fail fails with no demand", { _ in Fail<Int, Fault>(error: .boom) },
            "subscribe -> subscription, failed boom",
            "request 0 -> nothing"),
        Transcript(
            "Empty finishes with no demand", { _ in Empty<Int, Fault>() },
            "subscribe -> subscription, finished"),
        Transcript(
            "Empty can stay open", { _ in Empty<Int, Fault>(completeImmediately: false) },
            "subscribe -> subscription",
            "request all -> nothing"),
        Transcript(
            "an empty sequence finishes with no demand", { _ in stream() },
            "subscribe -> subscription, finished"),
        Transcript(
            "a sequence finishes after its last value with no further demand", { _ in stream(1, 2, 3) },
            "request 0 -> nothing",
            "request 2 -> got 1, got 2",
            "request 1 -> got 3, finished"),
        Transcript(
            "a sequence reads one element ahead", { rig in (1...3).lazy.map { rig.log("read \($0)") }.publisher },
            "subscribe -> read 1, subscription",
            "request 1 -> read 2, got ()"),
        Transcript(
            "a request inside a sequence's callback only adds demand", { _ in stream(1, 2, 3) },
            "inside request 1; request 1 -> got 1, back, got 2"),
        Transcript(
            "a cancel inside a sequence's callback stops even the completion", { _ in stream(1) },
            "inside cancel; request all -> got 1, back"),
        Transcript(
            "Record replays, then sends its completion",
            { _ in Record<Int, Fault>(output: [1, 2], completion: .failure(.boom)) },
            "request 1 -> got 1",
            "request 1 -> got 2, failed boom"),
        Transcript(
            "Record without values completes with no demand",
            { _ in Record<Int, Fault>(output: [], completion: .failure(.boom)) },
            "subscribe -> subscription, failed boom"),
        Transcript(
            "Deferred adds no subscription of its own", { rig in Deferred { rig.a } },
            "subscribe -> a subscribed, subscription",
            "request 2 -> a asked 2"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

    @Test func deferredCallsItsClosureForEachSubscription() {
        var calls = 0
        let deferred = Deferred {
            calls += 1
            return Just(calls)
        }
        #expect([events(of: deferred), events(of: deferred)] == ["1 |", "2 |"])
    }

    @Test func aRecordingStartsOpenAndEncodesUnderFixedKeys() throws {
        let record = Record<Int, Fault> { $0.receive(1) }
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let data = try encoder.encode(record)
        #expect(String(decoding: data, as: UTF8.self) == #"{"recording":{"completion":{"success":true},"output":[1]}}"#)
        #expect(events(of: try JSONDecoder().decode(Record<Int, Fault>.self, from: data)) == "1 |")
    }
}
