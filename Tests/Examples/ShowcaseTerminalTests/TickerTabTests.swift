import Foundation
import ShowcaseOptions
import ShowcaseSupport
import Testing

@testable import ShowcaseTerminal

@MainActor
@Suite(.timeLimit(.minutes(10)))
struct TickerTabTests {
    private func report(_ words: String...) async throws -> Report {
        await Report(settling: try Invocation(["ticker"] + words, environment: [:]))
    }

    @Test func aFileIsPrintedOnceItEndsWithItsBadLines() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).csv")
        try Data("Symbol;Price\nOAK;10\nELM;4\nASH;?\nOAK;12,5\n".utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }

        let report = try await report("--source", file.path, "--exchange-rate", "1.1", "--buy-above", "13")

        let expected = """
            Last tick: OAK 12.50  Feed finished.

            Gainers (1)
              OAK  13.75   +25.00%  BUY  ▁█
            Unchanged (1)
              ELM   4.40     0.00%       ▅
            Line 4: The price “?” is not a number.
            """
        #expect(report.output.hasSuffix(expected), "\(report.output)")
        #expect(report.status == 0)
    }

    @Test func aPipedHistoryIsPutInOrderUnderTheGivenSymbol() async throws {
        let history = "Date,Open,Close\n02/01/2024,1,12\n01/02/2024,1,10\n"
        let words = ["ticker", "--source", "-", "--symbol", "oak"]
        let told = try await ShowcaseProcess.run(words + ["--dates", "mdy"], input: history).output
        #expect(told.contains("2 ticks put in date order\nLast tick: OAK 12.00  Feed finished.\n\nGainers (1)"))
        #expect(try await ShowcaseProcess.run(words, input: history).output.contains("else add --dates mdy."))
    }

    @Test func theSimulationIsLabelledAndRepeats() async throws {
        let output = try await report().output
        #expect(output.contains("Simulated prices, not real (seed 1) · 1000 ticks"))
        #expect(try await report("--seed", "1").output == output)
    }

    @Test func printingEveryTabShowsTheSameTicksAsPrintingThisOne() async throws {
        let alone = try await report().output
        #expect(try await ShowcaseProcess.run([]).output.contains(alone))
    }

    @Test func aFailedFeedIsShownAndIsTheExitStatus() async throws {
        let report = try await report("--source", "/no/such/file")
        #expect(report.output.contains("Feed failed: There is no file at “/no/such/file”."))
        #expect(report.status == 1)
    }

    @Test(arguments: [
        ["--exchange-rate", "0"], ["--buy-above", "x"], ["--speed", "0"], ["--source", "-", "--seed", "2"],
        ["--symbol", "OAK"], ["--source", "-", "--symbol", ""], ["--source", "-", "--dates", "us"],
    ])
    func wrongUsageIsRefused(words: [String]) {
        #expect(throws: Problem.self) { try Invocation(["ticker"] + words, environment: [:]) }
    }
}
