import Foundation
import RunnelLoopback
import Testing

@Suite(.timeLimit(.minutes(10)))
struct SquadCommandTests {
    static let json = """
        {"players": [
          {"name": "Xavi MARÍN", "number": "6", "position": "MIDFIELDER"},
          {"name": "Bo Marin", "number": 3, "position": "Left back"},
          {"name": "Ángel Marín", "number": 10, "position": "Milieu offensif"},
          {"name": "Ada Kerr", "position": "Midfielder"}
        ]}
        """

    @Test func theSampleIsPrintedWhole() async throws {
        let result = try await ShowcaseProcess.run(["squad"])
        #expect(result.status == 0)
        #expect(result.output.contains("24 players  Made-up sample squad"))
        #expect(rows(in: result).count == 24)
    }

    @Test func searchFilterAndSortCombineOverAFileSavedOnWindows() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).json")
        try Self.json.replacingOccurrences(of: "\n", with: "\r\n").data(using: .utf16)!.write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }

        let result = try await ShowcaseProcess.run(
            ["squad", "--source", file.path, "--search", " marin ", "--filter", "midfielders", "--sort", "name"])
        #expect(result.status == 0)
        #expect(rows(in: result) == ["10 Ángel Marín Milieu offensif", "6 Xavi MARÍN Midfielder"])
    }

    @Test func aSquadIsFetchedOnceAndItsKeyIsNotPrinted() async throws {
        let server = try LoopbackServer(always: .json(Self.json))
        let result = try await ShowcaseProcess.run(
            ["squad", "--source", "\(server.url)/team?key=secret", "--filter", "defenders"])
        #expect(rows(in: result) == ["3 Bo Marin Left back"])
        #expect(server.requests.map(\.target) == ["/team?key=secret"])
        #expect(!result.output.contains("secret"))
    }

    @Test func noMatchIsNotAFailure() async throws {
        let result = try await ShowcaseProcess.run(["squad", "--search", "zzz"])
        #expect(result.status == 0)
        #expect(result.output.contains("No players match “zzz”."))
    }

    @Test func aBrokenFileFailsWithItsCause() async throws {
        let server = try LoopbackServer(always: .json("{\"players\": [\n{\"name\" 1}]}"))
        let result = try await ShowcaseProcess.run(["squad", "--source", "\(server.url)"])
        #expect(result.status == 1)
        #expect(result.errors.contains("not valid JSON"))
    }

    @Test(arguments: [["--filter", "coaches"], ["--sort"], ["--source", "http://me:secret@/"], ["extra"]])
    func wrongUsageExitsWithTwo(options: [String]) async throws {
        let result = try await ShowcaseProcess.run(["squad"] + options)
        #expect(result.status == 2)
        #expect(result.errors.contains(options[0]))
        #expect(!result.errors.contains("secret"))
    }

    /// The lines under the summary, with single spaces.
    private func rows(in result: ShowcaseProcess.Result) -> [String] {
        result.output.split(separator: "\n").dropFirst(4).map { $0.split(separator: " ").joined(separator: " ") }
    }
}
