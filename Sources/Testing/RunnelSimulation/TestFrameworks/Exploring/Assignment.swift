#if os(Linux)
import CRunnelSeam
import Foundation

/// What this process is to do with one test, for the process that started it or for `RUNNEL_REPLAY`.
struct Assignment: Codable, Sendable {
    enum Work: Codable {
        case search(ExplorationOptions)
        /// Runs only the schedule with this index, so that the schedule is the first run of its process.
        case schedule(Int, ExplorationOptions)
        case replay(token: String)
        /// A replay that only finds out whether the token fails. It words no report, and so needs no symbolizer.
        case confirm(token: String)
    }

    private static let variable: String = "RUNNEL_ASSIGNMENT"

    static let current: Assignment? = {
        guard let json = environmentVariable(variable) else {
            return SimulationSwitch.current.replay.map { Assignment(work: .replay(token: "\($0)")) }
        }
        // A process that the test starts must not inherit the assignment.
        unsetenv(variable)
        seam_end_with_parent()
        return try? JSONDecoder().decode(Assignment.self, from: Data(json.utf8))
    }()

    /// The environment and the folder that the process started with, since a test may change them.
    private static let launch: (environment: [String: String], folder: String) = (
        ProcessInfo.processInfo.environment, FileManager.default.currentDirectoryPath
    )

    let work: Work
    /// These three are `nil` for `RUNNEL_REPLAY`.
    private var test: String?
    private var answerFile: URL?
    private(set) var folderForPages: URL?

    var isForParent: Bool { answerFile != nil }

    static func processDidLoad() {
        _ = (current, launch)
    }

    func isFor(_ name: TestName) -> Bool {
        test.map { $0 == name.text } ?? (SimulationSwitch.current.replay?.subject == name.subject)
    }

    /// If another process gave this assignment, hands `answer` to that parent and ends this process.
    ///
    /// Nothing is torn down but the test itself, since the parent may still need a file that a suite would remove.
    func endIfForParent(with answer: Answer) {
        guard let answerFile else { return }
        _exit((try? JSONEncoder().encode(answer).write(to: answerFile)) == nil ? EXIT_FAILURE : EXIT_SUCCESS)
    }

    /// Has a new process of this program do `work`, and blocks until it has.
    static func answer(to work: Work, for test: TestName) throws -> Answer {
        let files = FileManager.default
        // The child's temporary folder is inside this one, so the child finds no file of an earlier run, and leaves
        // none.
        let folder = files.temporaryDirectory.appending(path: "runnel-\(UUID().uuidString.prefix(8))")
        let (scratch, output) = (folder.appending(path: "tmp"), folder.appending(path: "output"))
        try files.createDirectory(
            at: scratch, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        defer { try? files.removeItem(at: folder) }
        try Data().write(to: output)

        var assignment = Assignment(work: work, test: test.text, answerFile: folder.appending(path: "answer"))
        assignment.folderForPages = files.temporaryDirectory
        let (process, log, didEnd) = (Process(), try FileHandle(forWritingTo: output), Signal())
        process.executableURL = URL(filePath: Bundle.main.executablePath ?? CommandLine.arguments[0])
        process.arguments = test.arguments
        process.currentDirectoryURL = URL(filePath: launch.folder)
        process.environment = launch.environment.merging([
            variable: String(decoding: try JSONEncoder().encode(assignment), as: UTF8.self),
            HashSeed.variable: "\(HashSeed.ofProcess)", "RUNNEL_SIMULATE": "1", "TMPDIR": scratch.path + "/",
        ]) { $1 }
        (process.standardInput, process.standardOutput, process.standardError) = (FileHandle.nullDevice, log, log)
        process.terminationHandler = { _ in didEnd.signal() }
        try process.run()
        didEnd.wait()

        if let data = try? Data(contentsOf: assignment.answerFile!) {
            return try JSONDecoder().decode(Answer.self, from: data)
        }
        let how = process.terminationReason == .exit ? "exited with status" : "was ended by signal"
        let lines = String(decoding: try Data(contentsOf: output).suffix(4_000), as: UTF8.self).split(separator: "\n")
        throw SimulationFailure(
            .crashed,
            (["Its process \(how) \(process.terminationStatus)."] + lines.map(String.init)).joined(separator: "\n"))
    }
}
#endif
