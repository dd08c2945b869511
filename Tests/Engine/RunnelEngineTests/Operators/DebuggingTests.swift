import Combine
import Testing

struct DebuggingTests {
    static let transcripts: [Transcript] = [
        Transcript(
            "each hook runs before its event is forwarded", { hooked($0) },
            "subscribe -> a subscribed, hook a, subscription",
            "request 2 -> hook max(2), a asked 2",
            "a 1 -> hook 1, got 1",
            "extra 3; a 2 -> hook 2, got 2, hook max(3), a returned 3",
            "a finish -> hook completion, finished",
            "cancel -> nothing"),
        Transcript(
            "the cancel hook fires once", { hooked($0) },
            "cancel -> hook cancel, a cancelled",
            "cancel -> nothing"),
        Transcript(
            "print writes each event before it is forwarded", { $0.a.print("p", to: LogStream(rig: $0)) },
            "subscribe -> a subscribed, p: receive subscription: (a), subscription",
            "request 2 -> p: request max: (2), a asked 2",
            "request all -> p: request unlimited, a asked all",
            "a 1 -> p: receive value: (1), got 1",
            "a fail -> p: receive error: (boom), failed boom"),
        Transcript(
            "print reports extra demand, and an empty prefix adds nothing", { $0.a.print(to: LogStream(rig: $0)) },
            "request 1; extra 2",
            "a 1 -> receive value: (1), got 1, request max: (2) (synchronous), a returned 2",
            "extra all; a 2 -> receive value: (2), got 2, request unlimited (synchronous), a returned all",
            "cancel -> receive cancel, a cancelled"),
        Transcript(
            "print logs requests and cancels even after the end", { $0.a.print(to: LogStream(rig: $0)) },
            "a finish -> receive finished, finished",
            "request 1; cancel -> request max: (1), receive cancel"),
        Transcript(
            "breakpoint passes events on while its closures say no",
            { $0.a.breakpoint(receiveSubscription: { _ in false }, receiveOutput: { $0 > 1 }).breakpointOnError() },
            "request 1 -> a asked 1",
            "a 1; a finish -> got 1, finished"),
        Transcript(
            "assertNoFailure passes a finish on", { $0.a.assertNoFailure() },
            "request 1 -> a asked 1",
            "a 1; a finish -> got 1, finished"),
    ]

    @Test(arguments: transcripts) func keepsToTheProtocol(transcript: Transcript) throws { try transcript.verify() }

    private static func hooked(_ rig: OperatorRig) -> some Publisher {
        rig.a.handleEvents(
            receiveSubscription: { rig.log("hook \($0)") },
            receiveOutput: { rig.log("hook \($0)") },
            receiveCompletion: { _ in rig.log("hook completion") },
            receiveCancel: { rig.log("hook cancel") },
            receiveRequest: { rig.log("hook \($0)") }
        )
    }

    /// Logs each whole line, however many writes it takes.
    private final class LogStream: TextOutputStream {
        private unowned let rig: OperatorRig
        private var line = ""

        init(rig: OperatorRig) {
            self.rig = rig
        }

        func write(_ text: String) {
            line += text
            guard line.hasSuffix("\n") else { return }
            rig.log(String(line.dropLast()))
            line = ""
        }
    }
}
