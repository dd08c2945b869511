import XCTest

/// What a ported test means by `XCTestCase`.
public typealias XCTestCase = MainActorTestCase

/// A test case whose `setUp` and `tearDown` may use the main actor.
///
/// In Swift 5 mode, Xcode lets an override of those be isolated, because they are Objective-C's. The compiler allows no
/// such thing for a method that is written in Swift. So these are new methods of the same names, which XCTest's call.
open class MainActorTestCase: ForwardingTestCase {
    /// Runs before each test.
    @_nonoverride @MainActor @preconcurrency open func setUp() {}
    /// Runs before each test, and before `setUp`.
    @_nonoverride @MainActor @preconcurrency open func setUpWithError() throws {}
    /// Runs after each test.
    @_nonoverride @MainActor @preconcurrency open func tearDown() {}
    /// Runs after each test, and after `tearDown`.
    @_nonoverride @MainActor @preconcurrency open func tearDownWithError() throws {}
}
