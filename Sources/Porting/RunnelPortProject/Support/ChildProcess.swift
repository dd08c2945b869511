import Foundation

/// A running program, in a process group of its own.
///
/// Foundation's `Process` learns of an exit through the loopback interface. Where there is no network at all, as under
/// `unshare -n`, it can wait for ever.
struct ChildProcess: Hashable {
    private static let lock: NSLock = NSLock()
    /// The programs that are running. It is nil after `stopAll()`, so that no other can start.
    nonisolated(unsafe) private static var running: Set<ChildProcess>? = []

    private var id: pid_t = 0

    /// Starts a program that has no input and writes to the file `output`.
    init(_ command: [String], environment: [String: String], output: URL, keepingErrors: Bool) throws {
        var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.path, O_WRONLY | O_CREAT | O_EXCL, 0o600)
        if keepingErrors { posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) }
        // Dispatch's threads block every signal and the tool ignores some, and a child would inherit both.
        var (none, all) = (sigset_t(), sigset_t())
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP))

        let arguments = command.map { strdup($0) }
        let variables = environment.map { strdup("\($0)=\($1)") }
        defer { for text in arguments + variables { free(text) } }
        Self.lock.lock()
        defer { Self.lock.unlock() }
        guard Self.running != nil else { throw CancellationError() }
        let code = posix_spawn(&id, command[0], &actions, &attributes, arguments + [nil], variables + [nil])
        guard code == 0 else {
            throw Refusal(
                "A program that writes to \(output.path.printable) could not be started. \(String(cString: strerror(code)))."
            )
        }
        Self.running?.insert(self)
    }

    /// Kills those that are running, and lets no other start.
    static func stopAll() {
        for child in lock.withLock({ running.take() }) ?? [] { kill(-child.id, SIGKILL) }
    }

    /// Kills it, and all that it started.
    func stop() {
        Self.lock.withLock { if Self.running?.remove(self) != nil { kill(-id, SIGKILL) } }
    }

    /// Its exit status, or 128 more than the signal that ended it.
    func wait() -> Int32 {
        var status: Int32 = -1
        while waitpid(id, &status, 0) < 0, errno == EINTR {}
        stop()
        let signal = status & 0x7f
        return signal == 0 ? (status >> 8) & 0xff : 128 + signal
    }
}
