#if os(Linux)
import Foundation
import Runnel
import Testing
import XCTest

/// How one run failed.
struct Fault {
    let error: any Error
    /// Two faults of one kind count as the same, whatever values they mention.
    let kind: String
    /// Where the failed assertion is written, if the fault is one.
    private(set) var place: (file: String, line: Int)?
    /// Whether the fault is an assertion that the test framework shows again for each run.
    private(set) var isReportedAnyway: Bool = false

    var reason: SimulationFailure.Reason? { (error as? SimulationFailure)?.reason }
    var isWorthShrinking: Bool { !isReportedAnyway && reason != .timedOut }

    init(thrown error: any Error) {
        self.error = error
        let mirror = Mirror(reflecting: error)
        let enumCase = mirror.displayStyle == .enum ? mirror.children.first?.label ?? "\(error)" : ""
        kind = (error as? SimulationFailure).map { "\($0.reason)" } ?? "\(type(of: error)) \(enumCase)"
    }

    init(assertion words: String, file: String?, line: Int, isReportedAnyway: Bool = false) {
        kind = "\(file?.split(separator: "/").last ?? ""):\(line)"
        // XCTest gives an error that was thrown the line 0.
        place = file.flatMap { line > 0 ? ($0, line) : nil }
        error = FailedAssertion(description: place == nil ? words : "\(words) (\(kind))")
        self.isReportedAnyway = isReportedAnyway
    }
}

private struct FailedAssertion: LocalizedError, CustomStringConvertible {
    let description: String

    var errorDescription: String? { description }
}

/// Keeps failed assertions from the test framework while an exploration runs, and notes the first fault of each run.
final class FaultCatcher: Sendable {
    private let run: Locked<(chooser: Chooser?, first: Fault?)> = Locked((nil, nil))
    /// Where the latest issue is that no `withKnownIssue` inside the exploration has matched.
    private let unmatchedIssue: Locked<SourceLocation??> = Locked(nil)

    /// The catcher of the schedule that the caller is in.
    static var current: FaultCatcher? { SimulatedThread.withCurrent { _ in simulator.owner.settings.faults } ?? nil }

    var first: Fault? { run.withLock { $0.first } }

    func begin(_ chooser: Chooser) {
        run.withLock { $0 = (chooser, nil) }
    }

    func add(_ fault: Fault) {
        // A timer that outlives its test, such as one that guards against a hang, would not have rung in a plain run.
        guard SimulatedThread.withCurrent({ $0.owner.windingDown.hasGivenAlarmsToLeftovers }) != true else { return }
        SimulatedThread.withCurrent { $0.owner.markFailure() }
        run.withLock { $0.first = $0.first ?? fault }
    }

    @MainActor
    func catching<Result: Sendable>(_ work: @MainActor () async throws -> Result) async throws -> Result {
        if let test = Test.current { return try await catchingIssues(of: test, work) }
        guard let testCase = XCTestBridge.shared.currentCase else { return try await work() }
        let real = try testCase.exchangeRun(with: CatchingRun(for: self))
        defer { _ = try? testCase.exchangeRun(with: real) }
        return try await work()
    }

    @MainActor
    private func catchingIssues<Value: Sendable>(of test: Test, _ work: @MainActor () async throws -> Value)
        async throws -> Value
    {
        let result = Locked<Result<Value, any Error>?>(nil)
        // An issue is marked as known whether its `withKnownIssue` is inside the exploration or around it, and only the
        // first kind excuses a schedule. This matcher is offered just the issues that no scope inside has matched, so
        // it tells the two apart.
        let noteUnmatched: KnownIssueMatcher = { [unmatchedIssue] issue in
            unmatchedIssue.withLock { $0 = .some(issue.sourceLocation) }
            return false
        }
        try await IssueHandlingTrait.compactMapIssues(keep).provideScope(for: test, testCase: Test.Case.current) {
            await withKnownIssue(isIntermittent: true) {
                do {
                    let value = try await work()
                    result.withLock { $0 = .success(value) }
                } catch {
                    result.withLock { $0 = .failure(error) }
                }
            } matching: {
                noteUnmatched($0)
            }
        }
        return try result.withLock { $0! }.get()
    }

    /// Takes this exploration's issues as faults, and returns `nil` for them. Any other issue is passed on.
    private func keep(_ issue: Issue) -> Issue? {
        // Swift Testing does not know whose a detached task or a queue's block is, and tells every handler of its issues.
        let isUnclaimed = Test.current == nil
        if isUnclaimed, Self.current !== self { return issue }
        let isUnmatched = unmatchedIssue.withLock { $0.take() } == .some(issue.sourceLocation)
        guard issue.severity == .error, issue.isFailure || isUnmatched else { return nil }
        add(Fault(issue, isReportedAnyway: isUnclaimed && Assignment.current?.isForParent != true))
        return nil
    }
}

extension Fault {
    init(_ issue: Issue, isReportedAnyway: Bool = false) {
        self.init(
            assertion: (["\(issue.kind)"] + issue.comments.map(\.rawValue)).joined(separator: ": "),
            file: issue.sourceLocation?.filePath, line: issue.sourceLocation?.line ?? 0,
            isReportedAnyway: isReportedAnyway)
    }
}

/// Takes the place of a case's own run, and tells no observer.
final class CatchingRun: XCTestCaseRun {
    /// A run holds its case, so a run that was made for the real case would keep that alive for ever.
    nonisolated(unsafe) private static let placeholder: XCTestCase = outside { XCTestCase(name: "schedule") { _ in } }

    private var catcher: FaultCatcher?

    convenience init(for catcher: FaultCatcher) {
        self.init(test: Self.placeholder)
        self.catcher = catcher
    }

    override var startDate: Date? { .distantPast }
    override func start() {}
    override func stop() {}

    override func recordFailure(withDescription words: String, inFile file: String?, atLine line: Int, expected: Bool) {
        catcher?.add(Fault(assertion: words, file: file, line: line))
    }
}

extension XCTestCase {
    /// Every assertion goes to `testRun`, which has no public setter. It is the first stored property.
    fileprivate func exchangeRun(with run: XCTestRun?) throws -> XCTestRun? {
        let (field, old) = (Unmanaged.passUnretained(self).toOpaque() + 2 * MemoryLayout<Int>.size, testRun)
        guard field.load(as: Pointer?.self) == old.map({ Unmanaged.passUnretained($0).toOpaque() }) else {
            throw SimulationFailure.unsupported("this XCTest keeps a test's run in an unknown place")
        }
        field.assumingMemoryBound(to: XCTestRun?.self).pointee = run
        return old
    }
}

/// The seam calls this for each new case. One that a schedule makes has no run, and XCTest would drop its failures.
@_cdecl("runnel_xctest_made_case")
func xcTestDidMakeCase(_ pointer: UnsafeMutableRawPointer) {
    guard let catcher = FaultCatcher.current else { return }
    let testCase = Unmanaged<XCTestCase>.fromOpaque(pointer).takeUnretainedValue()
    do { _ = try testCase.exchangeRun(with: CatchingRun(for: catcher)) } catch { catcher.add(Fault(thrown: error)) }
}
#endif
