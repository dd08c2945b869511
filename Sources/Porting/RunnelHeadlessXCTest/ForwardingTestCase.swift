import class XCTest.XCTestCase

/// Passes XCTest's calls on to the methods of `MainActorTestCase`.
///
/// `@Sendable` gives these another type than those, so that a test's override matches those alone.
open class ForwardingTestCase: XCTest.XCTestCase {
    @Sendable @_disfavoredOverload public override func setUp() { forward { $0.setUp() } }
    @Sendable @_disfavoredOverload public override func setUpWithError() throws {
        try forward { try $0.setUpWithError() }
    }
    @Sendable @_disfavoredOverload public override func tearDown() { forward { $0.tearDown() } }
    @Sendable @_disfavoredOverload public override func tearDownWithError() throws {
        try forward { try $0.tearDownWithError() }
    }

    private func forward(_ call: @MainActor (MainActorTestCase) throws -> Void) rethrows {
        nonisolated(unsafe) let test = self as? MainActorTestCase
        try MainActor.assumeIsolated { try test.map(call) ?? () }
    }
}
