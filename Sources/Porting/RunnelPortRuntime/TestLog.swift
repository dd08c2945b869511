import Foundation

/// The file in which a test's process tells `runnel-port` what happened, with one JSON object on each line.
package enum TestLog {
    /// What exploring or replaying the test found.
    package struct Exploration: Hashable, Codable, Sendable {
        package let schedules: Int
        /// Whether some schedules fail and others pass.
        package let flaky: Bool
        /// The token that replays the schedule that failed.
        package let token: String?
        /// Why it passed with fewer schedules than were asked for.
        package let note: String?

        package init(schedules: Int, flaky: Bool, token: String?, note: String?) {
            (self.schedules, self.flaky, self.token, self.note) = (schedules, flaky, token, note)
        }
    }

    /// The parts of a failing schedule's report that the tool uses apart from the rest.
    package struct ScheduleFailure: Hashable, Codable, Sendable {
        /// What went wrong, without the steps that led there.
        package var message: String
        /// The two steps that raced, if they were found.
        package var racedSteps: [String]
        /// The page that shows the schedule, if it could be written.
        package var timeline: URL?

        package init(message: String, racedSteps: [String], timeline: URL?) {
            (self.message, self.racedSteps, self.timeline) = (message, racedSteps, timeline)
        }
    }

    package struct Entry: Hashable, Codable, Sendable {
        package enum Kind: String, Codable, Sendable {
            case trap, qualification, failure, skip
            /// Its message is the report of a schedule that failed, if one did.
            case exploration
            /// The test came to its end.
            case end
            /// The test met the `Choice` that the message names.
            case choice
            /// A `RUNNEL_` variable cannot be read, so no test can run as it was asked to.
            case refusal
        }

        package let kind: Kind
        package let message: String
        package let file: String?
        package let line: Int?
        /// The cause of a trap.
        package var cause: Cause?
        package var exploration: Exploration?
        package var scheduleFailure: ScheduleFailure?

        package init(_ kind: Kind, _ message: String = "", file: String? = nil, line: Int? = nil) {
            self.kind = kind
            self.message = message
            self.file = file
            self.line = line
        }
    }

    /// The environment variable that has the file's path.
    package static let variable: String = "RUNNEL_TEST_LOG"

    /// The exit status for a test that is not in the program, which is the one that Swift Testing gives.
    package static let noSuchTest: Int32 = 69

    private static let file: LogFile? = ProcessInfo.processInfo.environment[variable].flatMap { path in
        LogFile(fopen(path, "ae")) { (try? JSONEncoder().encode($0)).map { String(decoding: $0, as: UTF8.self) } }
    }

    private static let standardError: LogFile? = LogFile(fdopen(STDERR_FILENO, "w")) {
        "warning: a pass on Linux is qualified: \($0.message)"
    }

    /// Whether a path in a stack or a trap is one of Runnel's own files.
    package static func isRunnels(_ path: String) -> Bool {
        path.contains(#//Sources/(Engine|Kit|Testing|Porting)/C?Runnel/#)
    }

    /// Returns whether there is a log.
    @discardableResult
    package static func write(_ entry: Entry) -> Bool {
        file?.append(entry)
        return file != nil
    }

    /// Logs a qualification. If there is no log, as in a package's own tests, it is printed once on standard error.
    static func write(qualification entry: Entry) { (file ?? standardError)?.append(entry) }

    package static func entries(in data: Data) -> [Entry] {
        data.split(separator: UInt8(ascii: "\n")).compactMap { try? JSONDecoder().decode(Entry.self, from: $0) }
    }
}

/// A file to which any thread may append. It uses the C stream's lock, because a simulation could switch to other work
/// at a Foundation lock.
private final class LogFile: @unchecked Sendable {
    private let stream: UnsafeMutablePointer<FILE>
    private let line: (TestLog.Entry) -> String?
    private var written: Set<TestLog.Entry> = []

    init?(_ stream: UnsafeMutablePointer<FILE>?, line: @escaping (TestLog.Entry) -> String?) {
        guard let stream else { return nil }
        (self.stream, self.line) = (stream, line)
    }

    func append(_ entry: TestLog.Entry) {
        flockfile(stream)
        defer { funlockfile(stream) }
        guard written.insert(entry).inserted, let line = line(entry) else { return }
        fputs(line + "\n", stream)
        fflush(stream)
    }
}
