import Foundation
import Runnel
import ShowcaseOptions

/// All that a run which prints and exits has to say.
struct Report {
    var output: String = ""
    var complaints: [String] = []
    var status: Int32 = 0

    func deliver() -> Never {
        var status = status
        var complaints = complaints
        do {
            if !output.isEmpty { try FileHandle.standardOutput.write(contentsOf: Data((output + "\n").utf8)) }
        } catch {
            complaints.append("Cannot write to standard output.")
            status = 1
        }
        for complaint in complaints {
            try? FileHandle.standardError.write(contentsOf: Data("showcase: \(Text(complaint).plain)\n".utf8))
        }
        exit(status)
    }
}

extension Report {
    init(wrongUsage cause: String) {
        self.init(complaints: ["\(cause) See showcase --help."], status: 2)
    }

    /// Waits for the named app to settle, or for every app if none is named, and records each screen as text.
    @MainActor
    init(settling invocation: Invocation) async {
        self.init()
        let apps = invocation.app.map { [$0] } ?? ExampleApp.allCases
        var screens: [String] = []
        for (app, tab) in apps.map({ ($0, Tab.of($0, in: invocation)) }) {
            let outcome = await tab.settledOutcome()
            screens.append((apps.count > 1 ? "== \(app.title) ==\n" : "") + tab.screen.printed)
            complaints += tab.close()
            if case .failure(let cause) = outcome { complaints.append(cause) }
            if outcome != .success { status = 1 }
        }
        output = screens.joined(separator: "\n\n")
    }
}

extension Tab {
    fileprivate func settledOutcome() async -> Outcome {
        // The loop resumes only after the change that woke it has been made.
        let (changes, continuation) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        let subscription = screen.willChange.prepend(()).sink { continuation.yield() }
        defer { subscription.cancel() }
        for await _ in changes where outcome() != .pending { break }
        return outcome()
    }
}
