#if os(Linux)
import Foundation
import Testing

@testable import RunnelTesting

struct RunningToolTests {
    /// Answers with the question and its own process's number.
    private static let answer = #"printf '%s\n%s\n\n' "$question" $$"#

    private func shell(_ script: String) -> RunningTool {
        RunningTool(URL(filePath: "/bin/sh"), arguments: ["-c", script])
    }

    @Test func oneProcessAnswersAllAndEndsWithItsOwner() async throws {
        var tool: RunningTool? = shell("while read question; do \(Self.answer); done")
        let (longest, tooLong) = (String(repeating: "x", count: 1_022), String(repeating: "x", count: 1_023))
        let answers = tool!.answers(to: ["a", tooLong, longest]) + tool!.answers(to: ["b"])
        let process = answers[0].last ?? ""
        #expect(answers == [["a", process], [], [longest, process], ["b", process]])
        tool = nil
        try await waitUntil { !FileManager.default.fileExists(atPath: "/proc/\(process)") }
    }

    @Test func aProgramThatDiesIsStartedAgainButNotForEver() {
        let tool = shell("read question; \(Self.answer)")
        #expect((tool.answers(to: ["a", "b", "c"]) + tool.answers(to: ["d"])).map(\.first) == ["a", "b", nil, "d"])
        for broken in [shell("read question; echo half"), RunningTool(URL(filePath: "/no/such/tool"), arguments: [])] {
            #expect(broken.answers(to: ["a", "b"]) == [[], []])
        }
    }

    @Test func theProgramInheritsNoOpenFile() {
        withExtendedLifetime(Pipe()) {
            #expect(shell("read question; ls /proc/$$/fd; echo").answers(to: ["a"]) == [["0", "1", "2"]])
        }
    }

    @Test func theProgramInheritsOnlyTheLibraryPath() {
        let lines = shell(#"read question; tr '\0' '\n' < /proc/$$/environ; echo end; echo"#).answers(to: ["a"])[0]
        #expect(lines.filter { !$0.hasPrefix("LD_LIBRARY_PATH=") } == ["end"])
    }

    /// A child that nobody waits for would stop Swift Testing from seeing the end of any later exit test.
    @Test func aProgramThatDiesBetweenQuestionsIsWaitedFor() async throws {
        let tool = shell("read question; \(Self.answer)")
        let process = try #require(tool.answers(to: ["a"])[0].last)
        try await waitUntil { !FileManager.default.fileExists(atPath: "/proc/\(process)") }
        #expect(tool.answers(to: ["b"])[0].first == "b")
    }
}
#endif
