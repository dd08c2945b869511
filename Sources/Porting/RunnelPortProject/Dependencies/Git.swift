import Foundation

/// Runs git with no prompts and a time limit.
enum Git {
    static let timeLimit: Int = 180

    /// Why git failed, as a clause.
    struct Failure: Error {
        let cause: String
        /// Whether any other repository on the server would fail too.
        var isOfServer: Bool = false
    }

    private static let environment: [String: String?] = [
        // Git sets these for a hook. If the tool ran in a hook, they would make its commands act on the app's own
        // repository.
        "GIT_DIR": nil, "GIT_WORK_TREE": nil, "GIT_INDEX_FILE": nil,
        "GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS": "false", "SSH_ASKPASS_REQUIRE": "force",
        "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file", "GIT_LFS_SKIP_SMUDGE": "1", "LC_ALL": "C",
    ]

    private static let signsOfNoServer: [String] = [
        "Could not resolve", "Failed to connect", "Couldn't connect", "unable to connect", "unable to look up",
        "connect to host", "timed out", "CONNECT tunnel failed",
    ]

    @discardableResult
    static func run(_ arguments: [String]) throws -> String {
        let result: Invocation
        do {
            result = try Invocation(["git"] + arguments, environment: environment, timeLimit: Double(timeLimit))
        } catch is Refusal {
            throw Failure(cause: "git is not on the path", isOfServer: true)
        }
        if result.succeeded { return result.output }
        if result.timedOut { throw Failure(cause: "git took over \(timeLimit) seconds", isOfServer: true) }
        let lines = result.output.withoutSecrets.split(whereSeparator: \.isNewline)
        let line = lines.first { $0.hasPrefix("fatal:") || $0.hasPrefix("ssh:") || $0.contains("denied") } ?? lines.last
        throw Failure(
            cause: "git said \"\(String(line?.prefix(300) ?? "").printable)\"",
            isOfServer: signsOfNoServer.contains { result.output.contains($0) })
    }

    /// The commit that a clone is at, or nil if the folder is not one.
    static func commit(of folder: URL) -> String? {
        guard folder.following(".git").exists else { return nil }
        return try? run(["-C", folder.path, "rev-parse", "HEAD"]).trimmed
    }
}
