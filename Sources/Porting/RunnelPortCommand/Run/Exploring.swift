import Foundation

/// The environment variables that tell a test's process to explore the test, or to replay one of its schedules.
struct Exploring: Sendable {
    static let names: [String] = ["RUNNEL_EXPLORE", "RUNNEL_LAG", "RUNNEL_REPLAY"]

    let variables: [String: String]

    var isReplay: Bool { variables["RUNNEL_REPLAY"] != nil }

    /// Returns nil if neither the options nor the environment ask to explore or replay. An option overrides a variable.
    init?(
        schedules: Int? = nil, lag: Double? = nil, environment: [String: String] = ProcessInfo.processInfo.environment
    ) {
        var variables = environment.filter { Self.names.contains($0.key) && !["", "0"].contains($0.value) }
        if let schedules { (variables["RUNNEL_EXPLORE"], variables["RUNNEL_REPLAY"]) = ("\(schedules)", nil) }
        if let lag { variables["RUNNEL_LAG"] = "\(lag)" }
        guard variables["RUNNEL_EXPLORE"] ?? variables["RUNNEL_REPLAY"] != nil else { return nil }
        self.variables = variables
    }

    /// The shell command that replays one schedule of `test`. `tool` is the command that builds the app.
    static func command(replaying token: String, of test: TestRun, tool: [String]) -> String {
        let words = (tool + ["--test", "--filter", test.id]).map { word in
            let isPlain = !word.isEmpty && word.allSatisfy { $0.isLetter || $0.isNumber || "_-./=:".contains($0) }
            return isPlain ? word : "'" + word.replacing("'", with: #"'\''"#) + "'"
        }
        return "RUNNEL_REPLAY=\(token) " + words.joined(separator: " ")
    }
}
