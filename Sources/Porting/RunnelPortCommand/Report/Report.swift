import Foundation
import RunnelPortCutting
import RunnelPortProject
import RunnelPortRuntime

/// The verdicts, and what to do about them first. Programs read its JSON, so that has a version.
struct Report: Encodable {
    struct Test: Encodable {
        /// The other properties are only for the text.
        enum CodingKeys: CodingKey {
            case name, module, file, line, ported, verdict, explanation, causes, qualifications, output, seconds
            case exploration, replay
        }

        let name: String
        let module: String
        let file: String
        let line: Int
        /// Whether nothing is known to stop it.
        let ported: Bool
        let verdict: Verdict
        /// Why it failed or did not run, as a sentence.
        var explanation: String?
        /// What it needed and Linux lacks.
        var causes: [String] = []
        var qualifications: [String] = []
        var output: String?
        var seconds: Double?
        var exploration: TestLog.Exploration?
        /// The command that runs its failing schedule again.
        var replay: String?
        var isSkipped: Bool = false
        var race: Race?

        var isFlaky: Bool { exploration?.flaky == true }
    }

    /// A failing schedule in short.
    struct Race {
        /// What went wrong, and where. A data race's message names its two uses.
        let failure: String
        /// The two steps that raced, if they were found.
        let steps: [String]
    }

    struct Tests: Encodable {
        let total: Int
        let ported: Int
        let passed: Int
        let qualified: Int
        let failed: Int
        let notRun: Int
        /// Flaky tests are also counted in `failed`.
        let flaky: Int
        let items: [Test]

        init(_ items: [Test]) {
            func count(_ verdict: Verdict) -> Int { items.count { $0.verdict == verdict } }
            (total, ported) = (items.count, items.count(where: \.ported))
            (passed, qualified, failed, notRun) = (count(.passed), count(.qualified), count(.failed), count(.notRun))
            (flaky, self.items) = (items.count(where: \.isFlaky), items)
        }
    }

    struct ViewModel: Encodable {
        let name: String
        let file: String
        /// Whether nothing in it was cut.
        let ported: Bool
        let explanation: String?
        let causes: [String]
    }

    struct ViewModels: Encodable {
        let total: Int
        let ported: Int
        let items: [ViewModel]
    }

    /// Something that Linux lacks, and the tests that it is the first to stop.
    struct Blocker: Encodable {
        /// The kind is only for the text.
        enum CodingKeys: CodingKey {
            case cause, blocks, files, fakes
        }

        let cause: String
        let kind: RunnelGap.Kind
        let blocks: Int
        let files: [String]
        /// The fakes to write, with the one that would free the most tests first.
        let fakes: [Fake]
    }

    struct Fake: Encodable {
        let place: String
        let blocks: Int
        /// The fake to write. It is nil if no function or property can be replaced, as in a test's own body,
        /// or if its result has a type that Linux lacks.
        let code: String?
    }

    struct Qualification: Encodable {
        let qualification: String
        let tests: Int
    }

    /// Code that became a trap, or was removed.
    struct Cut: Encodable {
        let file: String
        let line: Int
        let cause: String
    }

    var version: Int = 2
    let project: String
    let output: String
    /// Whether the tests were run.
    let tested: Bool
    let tests: Tests
    let viewModels: ViewModels
    let causes: [Blocker]
    let qualifications: [Qualification]
    let cuts: [Cut]
    let missing: [Project.Missing]
    let notes: [String]
    /// How the run fell short of `--at-least` or `--baseline`, or that it ran no test.
    var shortfalls: [String] = []
    /// Whether the run replayed one schedule.
    var replayed: Bool = false

    func json() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try encoder.encode(self), as: UTF8.self)
    }
}
