import Foundation

/// A program that has run, and what it wrote.
package struct Invocation: Sendable {
    /// Its exit status, or 128 more than the signal that ended it.
    package let status: Int32
    package let output: String
    package var timedOut: Bool = false
    package var seconds: Double = 0

    package var succeeded: Bool { status == 0 }
}

extension Invocation {
    /// Runs `command`, which is looked for on the path. No shell reads the arguments.
    ///
    /// `environment` changes the tool's own. After `timeLimit` seconds the program is killed, with those that it started.
    package init(
        _ command: [String], in folder: URL? = nil, keepingErrors: Bool = true, environment: [String: String?] = [:],
        timeLimit: Double = .infinity
    ) throws {
        // The output goes to a file. A pipe would stay open while any process that the program started was still
        // running.
        let file = FileManager.default.temporaryDirectory.appending(path: "runnel-output-" + UUID().uuidString)
        defer { try? FileManager.default.removeItem(at: file) }
        let start = ContinuousClock.now
        let child = try ChildProcess(
            ["/usr/bin/env"] + (folder.map { ["-C", $0.path] } ?? []) + command,
            environment: ProcessInfo.processInfo.environment.mapValues(Optional.some).merging(environment) { $1 }
                .compactMapValues { $0 },
            output: file, keepingErrors: keepingErrors)
        let timeout = DispatchWorkItem(block: child.stop)
        if timeLimit.isFinite { DispatchQueue.global().asyncAfter(deadline: .now() + timeLimit, execute: timeout) }
        status = child.wait()
        timeout.cancel()
        seconds = start.duration(to: .now) / .seconds(1)
        timedOut = seconds >= timeLimit
        output = String(decoding: try Data(contentsOf: file), as: UTF8.self)
        if status == 127, !command[0].contains("/") { throw Refusal("\(command[0]) is not on the path.") }
    }

    /// Kills the programs that are running, and lets no other start.
    package static func stopAll() { ChildProcess.stopAll() }

    /// Runs a command that answers in JSON.
    package static func answer<Answer: Decodable>(of command: [String]) throws -> Answer {
        let result = try Invocation(command, keepingErrors: false)
        guard result.succeeded else { throw Refusal("This failed: \(command.joined(separator: " ").printable)") }
        return try JSONDecoder().decode(Answer.self, from: Data(result.output.utf8))
    }

    /// `summary`, and the end of the output, where the cause usually is.
    package func refusal(_ summary: String) -> Refusal {
        let lines = output.split(whereSeparator: \.isNewline).map { String($0.prefix(400)).printable }
        let errors = lines.filter { $0.contains("error:") }
        return Refusal(([summary] + (errors.isEmpty ? lines.suffix(40) : errors.prefix(20))).joined(separator: "\n"))
    }
}
