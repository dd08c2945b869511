#if os(Linux)
import Foundation
import Testing

/// `RUNNEL_EXPLORE` and `RUNNEL_REPLAY`, as a user runs them.
@Suite(.realTime, .enabled(if: !isFixtureRun))
struct ExploreSwitchTests {
    private let swiftTesting = ["--testing-library", "swift-testing", "--filter"]
    /// What SwiftPM passes to each framework when a filter matches none of its tests.
    private let noXCTest = ["''"]
    private let noSwiftTest = ["--testing-library", "swift-testing", "--filter", "noSuchTest"]

    @Test func xcTestsAreExploredWithNoEdit() async throws {
        let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
        defer { rmdir(folder) }
        let (status, output) = try await runFixtures(
            ["RunnelSimulationTests.ExploredXCFixtures,RunnelSimulationTests.DeadlockXCFixtures"],
            with: ["RUNNEL_EXPLORE": "12", "NEW_FOLDER": folder])
        let summary = Summary(of: output)
        #expect(
            status == 1
                && summary.lists == [
                    "Flaky:": [
                        "testDeadlock", "testCrash", "testCrashDuringAWait", "testCrashInTheUsualOrder", "testExit",
                        "testRace", "testRaceInTheFirstRun", "testRaceInsideSimulate", "testRaceThatIsUsuallyLost",
                        "testRaceThatNeverRecurs", "testStaticStateAndARace",
                    ],
                    "Failed:": ["testWrong"], "Not fully explored:": ["testSkippedAlone", "testStaticState"],
                ], "\(output)")
        let wanted = [
            "2 passed every schedule", "1 ran once", "testCrashDuringAWait : A schedule failed", "1 called `explore`",
            "testStaticState' passed", "testSound' passed",
            "tried to resume its continuation more than once", "Index out of range", "The simulation is stuck",
            "fails when it has run before in its process", "It called exit(0).", "Its token did not fail again",
        ]
        #expect(wanted.filter { !output.contains($0) } == [], "\(output)")
        #expect(!output.contains("__allTests"), "\(output)")
        #expect(output.ranges(of: "sound ran").count == 1 && output.ranges(of: "one chain ran").count == 1)

        for (test, words) in [("ExploredXCFixtures/testRace", "(\"ba\")"), ("ExploredXCFixtures/testCrash", "crashed")]
        {
            let name = "RunnelSimulationTests." + test
            let replay = try await runFixtures([name], with: ["RUNNEL_REPLAY": summary.tokens[name] ?? "none"])
            #expect(replay.status == 1 && replay.output.isFaithfulReplay(saying: words), "\(replay.output)")
        }
        try await expectAFailureUnlessATestTakes(
            summary.tokens.values.first!,
            ofRuns: [
                (["RunnelSimulationTests.ExploredXCFixtures/testSound"], "XCTest"), (noXCTest, "XCTest"),
                (swiftTesting + [#"\.ExploredFixtures/optedOut"#], "Swift Testing"), (noSwiftTest, nil),
                (["--dump-tests-json"], nil),
            ])
    }

    @Test func swiftTestingIsExploredWithNoEdit() async throws {
        let (status, output) = try await runFixtures(
            swiftTesting + [#"\.ExploredFixtures/"#], with: ["RUNNEL_EXPLORE": "12"])
        let summary = Summary(of: output)
        #expect(
            status == 1 && summary.lists == ["Flaky:": ["race(isRacy:)", "raceBehindACancellation()"]], "\(output)")
        #expect(
            output.contains("1 passed every schedule; 1 ran once") && output.contains("case 2 of the 2"), "\(output)")

        let name = "RunnelSimulationTests.ExploredFixtures/race"
        let replay = try await runFixtures(
            swiftTesting + [name], with: ["RUNNEL_REPLAY": summary.tokens[name] ?? "none"])
        #expect(replay.status == 1 && replay.output.isFaithfulReplay(saying: "Expectation failed"), "\(replay.output)")
        try await expectAFailureUnlessATestTakes(
            summary.tokens[name] ?? "none",
            ofRuns: [
                (["RunnelSimulationTests.ExploredXCFixtures/testOptedOut"], "XCTest"), (noXCTest, nil),
                (noSwiftTest, "Swift Testing"), (noSwiftTest + ["--list-tests"], nil),
            ])
    }

    /// A run with no framework named is one that `swift test` starts beside the real replay, so it must not fail.
    private func expectAFailureUnlessATestTakes(
        _ token: String, ofRuns runs: [(arguments: [String], complainer: String?)]
    ) async throws {
        // Swift Testing exits with this if its filter matches nothing, and SwiftPM takes that for no failure.
        let noTestsFound: Int32 = 69
        for (arguments, complainer) in runs {
            let (status, output) = try await runFixtures(arguments, with: ["RUNNEL_REPLAY": token])
            let named = output.firstMatch(of: /none of the tests that (.+) ran/).map { String($0.1) }
            #expect(
                named == complainer && (complainer == nil ? [0, noTestsFound] : [1]).contains(status),
                "\(arguments): \(status) \(output.suffix(500))")
        }
    }

    @Test func aLagFindsASleepThatIsTooShort() async throws {
        let tests = ["RunnelSimulationTests.LagXCFixtures"]
        let output = try await runFixtures(tests, with: ["RUNNEL_EXPLORE": "30", "RUNNEL_LAG": "0.2"]).output
        #expect(Summary(of: output).lists == ["Flaky:": ["testShortSleep"]], "\(output)")
    }

    @Test func oneScheduleDoesNotMeanNothingToChoose() async throws {
        let tests = ["RunnelSimulationTests.ExploredXCFixtures/testSound"]
        let output = try await runFixtures(tests, with: ["RUNNEL_EXPLORE": "1"]).output
        #expect(output.contains("in 1 schedule: 0 flaky; 1 passed every schedule."), "\(output)")
    }

    @Test func theTraitNeedsNoSwitch() async throws {
        let (status, output) = try await runFixtures(swiftTesting + ["ExploredTraitFixtures/"], with: [:])
        #expect(status == 1 && Summary(of: output).lists == ["Flaky:": ["race()"]], "\(output)")
    }

    @Test func aTokenOfExploreReplaysInAnotherProcess() async throws {
        let arguments = swiftTesting + ["ExploreCallFixtures/"]
        let found = try await runFixtures(arguments, with: [:]).output
        let token = String(try #require(found.firstMatch(of: /replaying: "(.*?)"/), "\(found)").1)
        let called = try await runFixtures(arguments, with: ["TOKEN": token]).output
        #expect(called.contains("Caught error: Wrong()"), "\(called)")
        let switched = try await runFixtures(arguments, with: ["RUNNEL_REPLAY": token]).output
        #expect(switched.isFaithfulReplay(saying: "Wrong()"), "\(switched)")
    }
}

/// What a run says at its end.
private struct Summary {
    var lists: [String: [String]] = [:]
    /// By what each gives `--filter`.
    var tokens: [String: String] = [:]

    init(of output: String) {
        var title = ""
        for line in output.split(separator: "\n").drop(while: { !$0.hasPrefix("Explored ") }) {
            if let command = line.wholeMatch(of: /\s{4}RUNNEL_REPLAY=(\S+) swift test --filter (\S+)/) {
                tokens[String(command.2)] = String(command.1)
            } else if let test = line.wholeMatch(of: /\s{2}\S+\/(\S+)/) {
                lists[title, default: []].append(String(test.1))
            } else if !line.hasPrefix(" ") {
                title = String(line)
            }
        }
    }
}

extension String {
    fileprivate func isFaithfulReplay(saying words: String) -> Bool {
        contains("The replayed schedule failed") && contains(words) && !contains("other steps")
    }
}
#endif
