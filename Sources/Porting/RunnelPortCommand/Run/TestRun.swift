import Foundation
import RunnelPortCutting
import RunnelPortProject
import RunnelPortRuntime

/// One test, and all that it takes to run it in a process of its own.
///
/// With a process for each test, a trap or a crash ends only that test, and no test inherits state from an earlier one.
struct TestRun: Codable, Sendable {
    let module: String
    let owner: String
    let name: String
    let place: Place
    let program: URL
    /// The argument that tells the program which test to run: an XCTest's entry point, or a filter for Swift Testing.
    let selector: String
    let isSwiftTesting: Bool
    let bundles: URL
    /// The qualifications that apply to the test whichever code it runs.
    let qualifications: [String]
    /// The environment that its scheme or test plan gives it.
    let variables: [String: String]
    /// Whether that scheme or plan, or `--skip`, leaves it out.
    var isSkipped: Bool
    /// The cause of the first cut in the test's own code, if there is one.
    let cutCause: Cause?

    var title: String { owner.isEmpty ? name : owner + "." + name }
    var id: String { module + "." + title }

    /// Runs the test on virtual time. If it fails, it is run again in real time, as on a device, and that run decides.
    ///
    /// A test that exploring shows to be flaky is not run again, because it would usually pass in real time.
    func outcome(exploring: Exploring?, accepting accepted: Set<String>) async throws -> Outcome {
        var explored: Outcome?
        if let exploring {
            let outcome = try await outcome(
                simulated: true, exploring: exploring, timeLimit: 3_600, accepting: accepted)
            let isFinal = outcome.verdict != .failed || outcome.exploration?.flaky == true
            if outcome.trap == nil && isFinal || exploring.isReplay { return outcome }
            explored = outcome
        }
        var simulated = try await outcome(simulated: true, accepting: accepted)
        if let explored, [.passed, .qualified].contains(simulated.verdict) {
            guard let trap = explored.trap else { return explored }
            let note = "In another order it reaches what Linux lacks: \(trap.text)."
            simulated.exploration = TestLog.Exploration(schedules: 1, flaky: false, token: nil, note: note)
        }
        guard simulated.verdict == .failed else { return simulated }
        let real = try await outcome(
            simulated: false, timeLimit: 30 + 5 * simulated.seconds, assuming: ["\(title) passes only in real time"],
            accepting: accepted)
        return real.verdict == .failed && real.wasStopped ? simulated : real
    }

    /// Runs the test, and then once more for each `Choice` that it met, with that choice made the other way.
    func outcome(
        simulated: Bool, exploring: Exploring? = nil, timeLimit: Double = 300, assuming assumed: [String] = [],
        accepting accepted: Set<String>
    ) async throws -> Outcome {
        var outcome = try await run(
            simulated: simulated, exploring: exploring, timeLimit: timeLimit, assuming: assumed, accepting: accepted)
        guard exploring?.isReplay != true, outcome.exploration?.flaky != true else { return outcome }
        for choice in outcome.choices where outcome.isPass || choice.isOtherWayCommon {
            let other = try await run(
                simulated: simulated, otherWayOf: choice, timeLimit: min(timeLimit, 30 + 5 * outcome.seconds),
                assuming: assumed, accepting: accepted)
            let doubt = "\(title) depends on \(choice.subject), which iOS does not promise"
            outcome = outcome.merging(other, ifOnlyOnePasses: accepted.contains(doubt) ? nil : doubt)
        }
        return outcome
    }

    private func run(
        simulated: Bool, exploring: Exploring? = nil, otherWayOf choice: Choice? = nil, timeLimit: Double,
        assuming assumed: [String], accepting accepted: Set<String>
    ) async throws -> Outcome {
        if isSkipped { return Outcome(notRunFor: .skipped, at: place) }
        // Each test has a home of its own, so its defaults and files touch neither the user's nor another test's.
        let home = FileManager.default.temporaryDirectory.appending(path: "runnel-test-" + UUID().uuidString)
        let (log, events, scratch) = (
            home.appending(path: ".log"), home.appending(path: ".events"), home.appending(path: "tmp")
        )
        for folder in ["tmp", "Documents", ".cache"] { try home.appending(path: folder).makeFolder() }
        defer { try? home.remove() }
        let arguments =
            isSwiftTesting
            ? [
                "--filter", selector, "--no-parallel", "--event-stream-output-path", events.path,
                "--event-stream-version", "0",
            ] : [selector]
        let environment = [
            TestLog.variable: log.path, "RUNNEL_SIMULATE": simulated ? "1" : "0", "RUNNEL_BUNDLES": bundles.path,
            Choice.variable: choice?.rawValue ?? "",
            "HOME": home.path, "CFFIXED_USER_HOME": home.path, "TMPDIR": scratch.path + "/",
            "XDG_CACHE_HOME": home.path + "/.cache", "XDG_CONFIG_HOME": home.path + "/.config",
            "XDG_DATA_HOME": home.path + "/.local/share",
            // Apps read these to know that they are under test, and so to stay away from live services.
            "XCTestConfigurationFilePath": home.path + "/Tests.xctestconfiguration",
            "XCTestBundlePath": bundles.path + "/" + module,
            "XCTestSessionIdentifier": UUID().uuidString,
            "SWIFT_BACKTRACE":
                "enable=yes,interactive=no,color=no,threads=crashed,images=none,registers=none,limit=24,symbolicate=fast",
        ]
        let switches = Exploring.names.map { ($0, exploring?.variables[$0] ?? "") }
        let result = try await Jobs.run(
            [program.path] + arguments, in: home,
            environment: variables.merging(environment.map { ($0, $1) } + switches) { $1 },
            timeLimit: timeLimit)
        let entries =
            (qualifications + assumed).map { TestLog.Entry(.qualification, $0) }
            + SwiftTestingEvents.entries(in: (try? Data(contentsOf: events)) ?? Data())
            + TestLog.entries(in: (try? Data(contentsOf: log)) ?? Data())
        if let refusal = entries.first(where: { $0.kind == .refusal }) { throw Refusal(refusal.message.printable) }
        return try rewritingSchedule(
            of: Outcome(of: self, entries: entries, process: result, accepting: accepted, qualifyingOnlyAPass: assumed))
    }
}

extension TestRun {
    init(
        _ test: TestFunction, module: String, program: URL, bundles: URL, qualifications: [String], plan: TestPlan,
        cutCause: Cause?
    ) {
        let isSwiftTesting = test.style == .swiftTesting
        // An ID is the module, a dot, and the names down to the test with slashes between. Raw identifiers keep their backticks.
        let path = test.owner.split(separator: ".").map(String.init) + [test.name]
        let pattern = path.map {
            $0.map {
                $0.isLetter || $0.isNumber
                    ? "\($0)" : "`?\\u{\(String($0.unicodeScalars.first?.value ?? 0, radix: 16))}"
            }.joined()
        }
        self.init(
            module: module, owner: test.owner, name: test.name, place: test.place, program: program,
            selector: isSwiftTesting ? "^\(module)\\.`?\(pattern.joined(separator: "`?/`?"))(/|$)" : test.symbol,
            isSwiftTesting: isSwiftTesting, bundles: bundles, qualifications: qualifications,
            variables: plan.environment, isSkipped: plan.skips(test.title), cutCause: cutCause)
    }
}
