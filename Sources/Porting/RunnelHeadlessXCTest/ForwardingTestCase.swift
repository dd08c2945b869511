import class XCTest.XCTestCase

/// Passes XCTest's calls on to the methods of `MainActorTestCase`.
///
/// `@Sendable` gives these methods a different type from `MainActorTestCase`'s, so that an override in a test matches
/// only the latter.
open class ForwardingTestCase: XCTest.XCTestCase {
    @Sendable @_disfavoredOverload public override class func setUp() { forwardToClass { $0.setUp() } }
    @Sendable @_disfavoredOverload public override class func tearDown() { forwardToClass { $0.tearDown() } }
    @Sendable @_disfavoredOverload public override func setUp() { forward { $0.setUp() } }
    @Sendable @_disfavoredOverload public override func setUpWithError() throws {
        try forward { try $0.setUpWithError() }
    }
    @Sendable @_disfavoredOverload public override func tearDown() { forward { $0.tearDown() } }
    @Sendable @_disfavoredOverload public override func tearDownWithError() throws {
        try forward { try $0.tearDownWithError() }
    }

    // In Objective-C, each of these is one method with its counterpart that takes a completion handler.
    open override func setUp() async throws { try await forwardAndWait { $0.setUp(completion: $1) } }
    open override func tearDown() async throws { try await forwardAndWait { $0.tearDown(completion: $1) } }

    private static func forwardToClass(_ call: @MainActor (MainActorTestCase.Type) -> Void) {
        MainActor.assumeIsolated { (self as? MainActorTestCase.Type).map(call) ?? () }
    }

    private func forward(_ call: @MainActor (MainActorTestCase) throws -> Void) rethrows {
        nonisolated(unsafe) let test = self as? MainActorTestCase
        try MainActor.assumeIsolated { try test.map(call) ?? () }
    }

    @MainActor
    private func forwardAndWait(
        _ call: @MainActor (MainActorTestCase, @escaping @Sendable ((any Error)?) -> Void) -> Void
    )
        async throws
    {
        guard let test = self as? MainActorTestCase else { return }
        let error = await withCheckedContinuation { continuation in call(test) { continuation.resume(returning: $0) } }
        if let error { throw error }
    }
}
