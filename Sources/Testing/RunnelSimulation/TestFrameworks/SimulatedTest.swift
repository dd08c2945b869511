#if os(Linux)
import CRunnelSeam
import Foundation
import Runnel
import Testing

/// A test of Swift Testing's, and how its traits and the switches say to run it.
struct SimulatedTest {
    typealias Function = @Sendable () async throws -> Void

    /// What the cases of one test have shown, if it is explored or replayed.
    private struct Cases {
        var firstRun: TestExploration.FirstRun = TestExploration.FirstRun()
        var answers: [Answer] = []
    }

    /// A test may have the trait several times over. The outermost sets these two, and the inner ones then do nothing.
    @TaskLocal private static var cases: Locked<Cases>?
    @TaskLocal private static var isInCase: Bool = false
    /// A stream that finishes when the last test in the queue for exploring is done. The next test waits for that.
    private static let latestTurn: Locked<AsyncStream<Never>?> = Locked(nil)

    private let test: Test
    private let limits: Simulation.Limits?
    private let ownOptions: ExplorationOptions?

    /// Returns `nil` for a test that stays on real time.
    init?(_ test: Test, with trait: SimulatedTrait) {
        let marks = test.traits.reversed().prefix { !($0 is RealTimeTrait) }.compactMap { $0 as? SimulatedTrait }
        self.test = test
        ownOptions = marks.lazy.compactMap(\.exploration).first
        let ownLimits = marks.lazy.compactMap(\.limits).first
        if ownLimits == nil, ownOptions == nil, test.traits.contains(where: { $0 is RealTimeTrait }) { return nil }
        limits = ownLimits ?? trait.limits
    }

    private var assignment: Assignment? { Assignment.current.flatMap { $0.isFor(TestName(test)) ? $0 : nil } }

    private var exploration: TestExploration? {
        get throws {
            if let failure = SimulationSwitch.failure { throw failure }
            let options = SimulationSwitch.current.options(joining: ownOptions)
            try options?.validate()
            return Assignment.current == nil ? options.map { TestExploration(test: TestName(test), options: $0) } : nil
        }
    }

    private var settings: SimulationRun.Settings {
        let place = test.sourceLocation
        return SimulationRun.Settings(
            limits: limits ?? Simulation.Limits(), imitatesRealTime: limits == nil,
            placeOfBody: { "\(place.fileID):\(place.line)" })
    }

    // MARK: The whole test

    /// Runs all the test's cases, and then explores them. Swift Testing limits each case's real time, so exploring
    /// inside a case could time it out.
    func runCases(_ function: Function) async throws {
        let exploration = try exploration
        guard Self.cases == nil, exploration != nil || Assignment.current != nil else { return try await function() }
        // Explored tests take turns, so that none runs beside another's process, with which it may share files.
        let (turn, endOfTurn) = AsyncStream<Never>.makeStream()
        defer { endOfTurn.finish() }
        if let previous = Self.latestTurn.withLock({ exchange(&$0, with: turn) }) { for await _ in previous {} }

        let (name, cases) = (TestName(test), Locked(Cases()))
        if assignment != nil { ReplayCheck.didTakeToken() }
        try await Self.$cases.withValue(cases, operation: function)
        let (firstRun, answers) = cases.withLock { ($0.firstRun, $0.answers) }

        let finding: Finding
        if let assignment {
            assignment.endIfForParent(with: Answer(merging: answers))
            finding = Finding(name, replayed: Answer(merging: answers))
            ExplorationSummary.add(finding)
        } else if let exploration, !Task.isCancelled {
            finding = await withCheckedContinuation { continuation in
                Thread.detachNewThread { continuation.resume(returning: exploration.finish(after: firstRun)) }
            }
        } else {
            return
        }
        guard let complaint = finding.complaint else { return }
        var place = test.sourceLocation
        if finding.failure?.file == place.filePath, let line = finding.failure?.line { place.line = line }
        Issue.record(Comment(rawValue: complaint), sourceLocation: place)
    }

    // MARK: One case

    func runCase(_ function: Function) async throws {
        guard !Self.isInCase else { return try await function() }
        let result = await withoutActuallyEscaping(function) { function in
            // The body's task outlives the call by a moment, so it must not be what holds the closure.
            let held = Locked<Function?>(function)
            let (result, isAbandoned) = await Self.$isInCase.withValue(true) {
                await runCase(body: body(calling: held))
            }
            held.withLock { $0 = nil }
            // A body that has failed is left holding the closure, and never runs again.
            if isAbandoned { seam_excuse_next_escape() }
            return result
        }
        try result.get()
    }

    private func body(calling held: Locked<Function?>) -> Explorer.Body {
        let timeLimit = limits == nil ? test.timeLimit : nil
        return { simulation in
            try await held.current?()
            // Swift Testing keeps the limit on real time, outside the simulation.
            guard let timeLimit, simulation.elapsed > timeLimit else { return }
            let elapsed = simulation.run.elapsed.load(ordering: .relaxed)
            throw SimulationFailure(
                .timedOut, "The test took \(elapsed.inWords) of virtual time, which is past its time limit.")
        }
    }

    private func runCase(body: @escaping Explorer.Body) async -> (Result<Void, any Error>, isAbandoned: Bool) {
        var isAbandoned = false
        do {
            if let assignment, let cases = Self.cases {
                isAbandoned = true
                var settings = settings
                settings.sharesChooser = true
                let explorer = Explorer(subject: TestName(test).subject, settings: settings, body: body)
                let answer = try await explorer.answer(to: assignment.work)
                cases.withLock { $0.answers.append(answer) }
            } else {
                let simulated = try await runOnce(body)
                isAbandoned = simulated.run.failure != nil && simulated.run.failure?.reason != .warned
                try simulated.result()
            }
            return (.success(()), isAbandoned)
        } catch {
            return (.failure(error), isAbandoned)
        }
    }

    /// Runs the case in the usual order. Swift Testing hears of all that happens, as it would with no exploration.
    private func runOnce(_ body: @escaping Explorer.Body) async throws -> SimulatedBody<Void> {
        guard let exploration = try exploration, let cases = Self.cases else {
            return try await SimulatedBody.complete(settings, body)
        }
        let settings = exploration.settingsOfFirstRun(from: settings)
        let (fault, result) = (Locked<Fault?>(nil), Locked<SimulatedBody<Void>?>(nil))
        let watcher = IssueHandlingTrait.filterIssues { issue in
            // Every handler is told of an issue in a detached task or a queue's block, and the outermost reports it.
            let isClaimed = Test.current != nil
            let isOwn =
                isClaimed || SimulatedThread.withCurrent { $0.owner.settings.chooser === settings.chooser } == true
            if isOwn, issue.isFailure { fault.withLock { $0 = $0 ?? Fault(issue) } }
            return isClaimed
        }
        try await watcher.provideScope(for: test, testCase: Test.Case.current) {
            let simulated = try await SimulatedBody.complete(settings, body)
            result.withLock { $0 = simulated }
        }
        let simulated = result.withLock { $0! }
        do { try simulated.result() } catch {
            if !Task.isCancelled { fault.withLock { $0 = $0 ?? Fault(thrown: error) } }
        }
        cases.withLock { $0.firstRun.add(simulated.run, of: exploration.test, fault: fault.current) }
        return simulated
    }
}
#endif
