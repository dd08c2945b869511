#if os(Linux)
import Foundation
import Runnel

/// A program that is slow to start, such as `llvm-symbolizer`, and so is kept running between questions.
///
/// The program reads each question as a line, and ends each answer with an empty line. It starts at the first question.
/// It ends when its input closes, which the kernel sees to however this process ends.
///
/// Any thread may ask, but not as a simulation's work, since the wait for an answer is real.
final class RunningTool: Sendable {
    /// `llvm-symbolizer` would take a longer line for two questions, and each later answer would then be out of step.
    private static let longestQuestion: Int = 1_022

    private let executable: URL
    private let arguments: [String]
    private let connection: Locked<Connection?> = Locked(nil)

    init(_ executable: URL, arguments: [String]) {
        (self.executable, self.arguments) = (executable, arguments)
    }

    /// The lines of each answer. A program that has died is started again, but at most twice in one call. The remaining
    /// questions then get no lines, as does one that is too long.
    func answers(to questions: [String]) -> [[String]] {
        connection.withLock { connection in
            var startsLeft = 2
            return questions.map { question in
                while question.utf8.count <= Self.longestQuestion {
                    if let answer = connection?.answer(to: question) { return answer }
                    connection = nil
                    guard startsLeft > 0 else { break }
                    startsLeft -= 1
                    connection = Connection(to: executable, arguments: arguments)
                }
                return []
            }
        }
    }
}

/// A socket that is a program's input and output. Writing to a pipe would end this process if the program had died.
private final class Connection {
    private typealias FileAction = @convention(c) (UnsafeMutablePointer<posix_spawn_file_actions_t>, Int32) -> Int32

    /// Glibc's module leaves it out, and glibc has had it only since 2.34.
    private static let addCloseFrom: FileAction? = dlsym(nil, "posix_spawn_file_actions_addclosefrom_np").map {
        unsafeBitCast($0, to: FileAction.self)
    }

    private let socket: Int32

    init?(to executable: URL, arguments: [String]) {
        var ends: [Int32] = [0, 0]
        guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
            return nil
        }
        defer { close(ends[1]) }
        socket = ends[0]
        guard let process = Self.start([executable.path] + arguments, on: ends[1]) else { return nil }
        // Swift Testing sees the end of no later exit test while a child that has ended is not waited for.
        Thread.detachNewThread { while waitpid(process, nil, 0) < 0, errno == EINTR {} }
    }

    deinit {
        close(socket)
    }

    /// Returns `nil` if the program has died.
    func answer(to question: String) -> [String]? {
        let (line, newline) = (question + "\n", UInt8(ascii: "\n"))
        guard send(socket, line, line.utf8.count, Int32(MSG_NOSIGNAL)) == line.utf8.count else { return nil }
        var (answer, buffer): ([UInt8], [UInt8]) = ([], Array(repeating: 0, count: 1_024))
        while answer.suffix(2) != [newline, newline] {
            let count = recv(socket, &buffer, buffer.count, 0)
            guard count > 0 || count < 0 && errno == EINTR else { return nil }
            answer += buffer.prefix(max(count, 0))
        }
        return answer.split(separator: newline).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Foundation's `Process` would pass on any file that another thread opens as it starts. The program would then
    /// keep that file open, and a test that waits for the end of a pipe or of its own `Process` would wait for ever.
    private static func start(_ command: [String], on socket: Int32) -> pid_t? {
        guard let addCloseFrom else { return nil }
        var (actions, process) = (posix_spawn_file_actions_t(), pid_t())
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO)
        posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
        guard addCloseFrom(&actions, STDERR_FILENO + 1) == 0 else { return nil }
        // A variable such as `LLVM_SYMBOLIZER_OPTS` would change the form of the answers.
        let libraries = ProcessInfo.processInfo.environment["LD_LIBRARY_PATH"].map { strdup("LD_LIBRARY_PATH=" + $0) }
        let (words, variables) = (command.map { strdup($0) } + [nil], [libraries ?? nil, nil])
        defer { for word in words + variables { free(word) } }
        return posix_spawn(&process, command[0], &actions, nil, words, variables) == 0 ? process : nil
    }
}
#endif
