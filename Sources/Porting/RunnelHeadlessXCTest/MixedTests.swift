import XCTest

// If only some of a class's tests are on the main actor, the compiler often finds no one type for SwiftPM's list of them,
// and the tests do not build. But SwiftPM wraps each asynchronous test in `asyncTest`, and the overload here makes the
// list's elements `Any`. So that every class has such a test, a test module declares one that is never run:
//
//     extension MainActorTestCase {
//         func testRunnelPlaceholder() async {}
//     }

let placeholder: String = "testRunnelPlaceholder"

/// An asynchronous test, which also knows its class, and so how to run the others in its list.
private struct AsyncTest {
    let testClass: ForwardingTestCase.Type
    let body: XCTestCaseClosure
    let bodyOfSibling: (Any) -> XCTestCaseClosure
}

/// Wraps an asynchronous test for a list of mixed types.
public func asyncTest<T: XCTestCase>(_ test: @escaping (T) -> () async -> Void) -> Any {
    let method: (T) -> () throws -> Void = asyncTest(test as (T) -> () async throws -> Void)
    return AsyncTest(testClass: T.self, body: { try method($0 as! T)() }, bodyOfSibling: { body(of: $0, in: T.self) })
}

/// Lists tests of mixed types, of which at least one is asynchronous.
@_disfavoredOverload
public func testCase(_ allTests: [(String, Any)]) -> XCTestCaseEntry {
    guard let guide = allTests.lazy.compactMap({ $0.1 as? AsyncTest }).first else {
        preconditionFailure("A list of tests of mixed types needs an asynchronous test.")
    }
    let tests = allTests.filter { $0.0 != placeholder }
    return (guide.testClass, tests.map { ($0, ($1 as? AsyncTest)?.body ?? guide.bodyOfSibling($1)) })
}

/// Lists tests of one type, without the placeholder.
public func testCase<T: XCTestCase>(_ allTests: [(String, (T) -> () throws -> Void)]) -> XCTestCaseEntry {
    (T.self, allTests.filter { $0.0 != placeholder }.map { name, method in (name, { try method($0 as! T)() }) })
}

private func body<T>(of method: Any, in _: T.Type) -> XCTestCaseClosure {
    switch method {
    case let method as (T) -> () -> Void: { try run(method, on: $0) }
    case let method as (T) -> () throws -> Void: { try run(method, on: $0) }
    case let method as (T) -> @MainActor () -> Void: { try run(method, on: $0) }
    case let method as (T) -> @MainActor () throws -> Void: { try run(method, on: $0) }
    default: { _ in XCTFail("A test of type \(type(of: method)) cannot be run as a test of \(T.self).") }
    }
}
