#if !canImport(Darwin)
import XCTest

/// Without the prelude this does not compile, and with `setUp` taken out it aborts the run.
@MainActor
final class MainActorTests: XCTestCase {
    private var steps: [String] = []

    override func setUpWithError() throws { steps.append("setUpWithError") }

    override func setUp() {
        super.setUp()
        steps.append("setUp")
    }

    override func tearDown() { steps.append("tearDown") }
    override func tearDownWithError() throws { XCTAssertEqual(steps, ["setUpWithError", "setUp", "test", "tearDown"]) }

    func testSynchronous() { steps.append("test") }
    func testThrowing() throws { steps.append("test") }
    func testAsynchronous() async { steps.append("test") }
}

final class PartlyMainActorTests: XCTestCase {
    @MainActor func testIsolated() { XCTAssertEqual(UIDevice.current.systemName, "iOS") }
    func testNotIsolated() { XCTAssertNil(UIImage(data: Data())) }
}

class InheritedTests: XCTestCase {
    @MainActor func testIsolatedAndThrowing() throws { XCTAssertTrue(Thread.isMainThread) }
    func testAsynchronous() async { XCTAssertNotNil(testRun) }
}

final class HeirTests: InheritedTests {
    func testOnlyThePlaceholderIsLeftOut() {
        let entry = testCase([
            ("testAsynchronous", asyncTest(HeirTests.testAsynchronous) as Any),
            ("testPlain", HeirTests.testOnlyThePlaceholderIsLeftOut),
            ("testRunnelPlaceholder", asyncTest(HeirTests.testRunnelPlaceholder) as Any),
        ])
        XCTAssertEqual(entry.allTests.map(\.0), ["testAsynchronous", "testPlain"])
        XCTAssertTrue(entry.testCaseClass == HeirTests.self)
    }
}
#endif
