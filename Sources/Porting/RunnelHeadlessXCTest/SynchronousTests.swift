import XCTest

// SwiftPM lists a class's tests in an array literal, which it passes to `testCase`. XCTest's own overloads take no
// main-actor method, so the compiler casts the list by force, which aborts the whole run. These are a better match.

/// Lists tests that are isolated to the main actor, some of which may throw.
public func testCase<T: ForwardingTestCase>(_ allTests: [(String, (T) -> @MainActor () throws -> Void)])
    -> XCTestCaseEntry
{
    (T.self, allTests.filter { $0.0 != placeholder }.map { name, method in (name, { try run(method, on: $0) }) })
}

/// Lists tests that are isolated to the main actor.
public func testCase<T: ForwardingTestCase>(_ allTests: [(String, (T) -> @MainActor () -> Void)]) -> XCTestCaseEntry {
    (T.self, allTests.map { name, method in (name, { try run(method, on: $0) }) })
}

/// XCTest calls synchronous tests on the main thread.
func run<T>(_ method: (T) -> @MainActor () throws -> Void, on instance: Any) throws {
    try MainActor.assumeIsolated(method(instance as! T))
}
