import Foundation
import FoundationXML
import RunnelPortRuntime
import Testing

@testable import RunnelPortCommand
@testable import RunnelPortCutting
@testable import RunnelPortProject

struct VerdictTests {
    private func verdict(_ kinds: TestLog.Entry.Kind..., status: Int32 = 0, accepting: Set<String> = []) -> Verdict {
        let test = TestRun(
            module: "M", owner: "S", name: "f()", place: Place(file: "/S.swift", line: 1), program: .temporaryDirectory,
            selector: "", isSwiftTesting: false, bundles: .temporaryDirectory, qualifications: [], variables: [:],
            isSkipped: false, cutCause: nil)
        let entries = kinds.map { kind in
            var entry = TestLog.Entry(kind, "why")
            if kind == .trap { entry.cause = Cause("why", .name) }
            return entry
        }
        return Outcome(
            of: test, entries: entries, process: Invocation(status: status, output: ""),
            accepting: accepting, qualifyingOnlyAPass: []
        ).verdict
    }

    @Test func aTestPassesOnlyIfItEndsWell() {
        #expect(verdict(.end) == .passed)
        #expect(verdict() == .failed)
        #expect(verdict(.end, status: 1) == .failed)
        #expect(verdict(.skip, .end) == .notRun)
        #expect(verdict(.end, status: TestLog.noSuchTest) == .notRun)
    }

    @Test func aTestWithArgumentsIsSkippedIfEveryCaseCancelsItself() {
        let (ended, cancelled) = (["testCaseStarted"], ["testCaseStarted", "testCaseCancelled"])
        let found = [["testStarted"], ["testSkipped"], cancelled + ended, cancelled + cancelled].map { kinds in
            let stream = kinds.map { #"{"payload": {"kind": "\#($0)", "messages": []}}"# }.joined(separator: "\n")
            return SwiftTestingEvents.entries(in: Data(stream.utf8)).map(\.kind)
        }
        #expect(found == [[], [.skip], [], [.skip]])
    }

    @Test func aCrashNamesItsPlaceOnce() {
        let messages = ["App/A.swift:7: Fatal error", "Swift/Array.swift:7: Fatal error"]
        #expect(messages.map(Place(file: "/App/Deep/A.swift", line: 7).removed) == ["Fatal error", messages[1]])
    }

    @Test func aTrapDoesNotHideAnEarlierFailure() {
        #expect(verdict(.trap) == .notRun)
        #expect(verdict(.failure, .trap) == .failed)
    }

    @Test func onlyAnAcceptedQualificationIsAPlainPass() {
        #expect(verdict(.qualification, .end, accepting: ["other"]) == .qualified)
        #expect(verdict(.qualification, .end, accepting: ["why"]) == .passed)
    }

    @Test func aPlainPassPassesInBothWaysOfAChoice() {
        let (passed, failed) = (Outcome(verdict: .passed), Outcome(verdict: .failed))
        let pairs = [
            (passed, passed), (passed, Outcome(verdict: .qualified, qualifications: ["other"])), (passed, failed),
            (failed, passed), (failed, Outcome(verdict: .notRun)),
        ]
        let merged = pairs.map { $0.merging($1, ifOnlyOnePasses: "why") }
        #expect(merged.map(\.verdict) == [.passed, .qualified, .qualified, .qualified, .failed])
        #expect(merged.map(\.qualifications) == [[], ["other"], ["why"], ["why"], []])
        #expect(passed.merging(failed, ifOnlyOnePasses: nil).verdict == .passed)
    }

    private func tests(_ verdicts: [String: Verdict]) -> Report.Tests {
        Report.Tests(
            verdicts.map {
                Report.Test(name: $0, module: "M", file: "S.swift", line: 1, ported: true, verdict: $1, explanation: $0)
            })
    }

    private func report(_ tests: Report.Tests, causes: [Report.Blocker] = []) -> Report {
        Report(
            project: "App", output: "Out", tested: true, tests: tests,
            viewModels: Report.ViewModels(total: 0, ported: 0, items: []), causes: causes, qualifications: [], cuts: [],
            missing: [], notes: [])
    }

    @Test func aNewTestDoesNotMakeUpForOneThatStoppedRunning() throws {
        let box = try Sandbox()
        try box.write("report.json", report(tests(["a()": .passed])).json())
        let floor = try Floor(minimum: 1, baseline: box["report.json"].path)
        #expect(floor.shortfalls(of: tests(["a()": .qualified]), isFiltered: false).isEmpty)
        #expect(floor.shortfalls(of: tests(["a()": .notRun, "b()": .passed]), isFiltered: false).count == 1)
        #expect(floor.shortfalls(of: tests([:]), isFiltered: false).count == 3)
    }

    @Test func aRunOfNoTestFallsShortOfEveryFloor() throws {
        for floor in try [nil, 0].map({ try Floor(minimum: $0, baseline: nil) }) {
            let runs = [tests(["a()": .notRun]), tests(["a()": .notRun, "b()": .qualified])]
            #expect(runs.map { floor.shortfalls(of: $0, isFiltered: true).count } == [1, 0])
        }
    }

    @Test func theTextGroupsLikeFailuresAndCountsSkips() {
        func test(_ name: String, _ verdict: Verdict, _ why: String) -> Report.Test {
            Report.Test(
                name: name, module: "M", file: "S.swift", line: 1, ported: true, verdict: verdict, explanation: why,
                isSkipped: verdict == .notRun)
        }
        var racy = test("e()", .failed, "")
        racy.race = Report.Race(failure: "A race:\n- here\n- there\nAdvice", steps: [])
        (racy.exploration, racy.replay) = (.init(schedules: 2, flaky: true, token: "T", note: nil), "replay")
        var ordered = test("f()", .failed, "")
        ordered.race = Report.Race(failure: "Late", steps: ["One runs", "Two runs"])
        var once = test("g()", .passed, "")
        (ordered.exploration, once.exploration) = (
            racy.exploration, .init(schedules: 1, flaky: false, token: nil, note: nil)
        )
        let items = [
            test("a()", .failed, "one"), test("b()", .failed, "two"), test("c()", .failed, "one"),
            test("d()", .notRun, ""), racy, ordered, once,
        ]
        let text = report(Report.Tests(items)).text
        for part in [
            "Of those not run, 1 is skipped", "  a(), and 1 more in the same way\n    one\n  b()\n    two\n\n",
            "    A race:\n    - here\n    - there\n    replay\n", "1 ran once",
            "    Late\n    These two steps raced:\n    - One runs\n    - Two runs\n",
        ] {
            #expect(text.contains(part))
        }
    }

    @Test func aCausesKindDecidesWhatIsSaidOfItWhateverItsWords() {
        let table: [(kind: RunnelGap.Kind, line: String, doubtsTheApp: Bool)] = [
            (.name, "needs code x, which Linux lacks", false), (.behaviour, "needs code x", false),
            (.undeclaredMember, "needs code x", true), (.compilerError, "reaches code x", true),
            (.compilerFailure, "reaches code x", false),
        ]
        let fakes = ["A.swift:1", "B.swift:1"].map { Report.Fake(place: $0, blocks: 1, code: nil) }
        for (kind, line, doubtsTheApp) in table {
            let cause = Report.Blocker(cause: "code x", kind: kind, blocks: 2, files: [], fakes: fakes)
            let text = report(tests([:]), causes: [cause]).text
            let found = ["2 tests: \(line)\n", "Check that Xcode builds", "would serve every place"].map(text.contains)
            #expect(found == [true, doubtsTheApp, kind == .name], "\(text)")
        }
    }

    @Test func aTestsWordsStayTextInJUnitAndOnATerminal() throws {
        let report = report(tests(["S.a<b> & \"c\" \u{1B}[2J()": .failed]))
        let names = try XMLDocument(xmlString: report.junit).nodes(forXPath: "//testcase[failure]/@name")
        #expect(names.first?.stringValue?.hasPrefix("a<b> & \"c\" ") == true)
        #expect(!report.text.contains("\u{1B}"))
    }
}
