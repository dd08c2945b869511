import XCTest

/// The time that XCTest allows an asynchronous test. A simulation treats this timeout as no limit, and so reports a
/// wait that is stuck.
private let thirtyDays: TimeInterval = 30 * 86_400

extension MainActorTestCase {
    /// Waits, with no timeout, until the expectations are fulfilled.
    public func fulfillment(
        of expectations: [XCTestExpectation], enforceOrder: Bool = false, file: StaticString = #file, line: Int = #line,
        isolation: isolated (any Actor)? = #isolation
    ) async {
        await fulfillment(of: expectations, timeout: thirtyDays, enforceOrder: enforceOrder, file: file, line: line)
    }

    /// Runs the run loop, with no timeout, until the expectations are fulfilled.
    @available(*, noasync)
    public func wait(
        for expectations: [XCTestExpectation], enforceOrder: Bool = false, file: StaticString = #file, line: Int = #line
    ) {
        wait(for: expectations, timeout: thirtyDays, enforceOrder: enforceOrder, file: file, line: line)
    }
}

extension XCTWaiter {
    /// Waits, with no timeout, until the expectations are fulfilled.
    public class func fulfillment(of expectations: [XCTestExpectation], enforceOrder: Bool = false) async -> Result {
        await fulfillment(of: expectations, timeout: thirtyDays, enforceOrder: enforceOrder)
    }

    /// Runs the run loop, with no timeout, until the expectations are fulfilled.
    @available(*, noasync)
    public class func wait(for expectations: [XCTestExpectation], enforceOrder: Bool = false) -> Result {
        wait(for: expectations, timeout: thirtyDays, enforceOrder: enforceOrder)
    }
}
