// swift-format-ignore-file: AlwaysUseLowerCamelCase

import RunnelHeadlessOS
import RunnelPortRuntime
import XCTest

/// Lets the rest of the test fail. Unless `strict` is false, the test then fails if nothing does.
public func XCTExpectFailure(_ failureReason: String? = nil, enabled: Bool? = nil, strict: Bool? = nil) {
    if enabled != false { ExpectedFailure.begin(failureReason, isStrict: strict != false) }
}

/// Lets `failingBlock` fail. Unless `strict` is false, the test fails if the block does not.
public func XCTExpectFailure<R>(
    _ failureReason: String? = nil, enabled: Bool? = nil, strict: Bool? = nil, failingBlock: () throws -> R
) rethrows -> R {
    guard enabled != false else { return try failingBlock() }
    let outer = ExpectedFailure.begin(failureReason, isStrict: strict != false)
    defer { ExpectedFailure.end(keeping: outer) }
    return try failingBlock()
}

/// A part of a test in which failures are expected.
struct ExpectedFailure {
    /// The parts that have begun and not ended, with the innermost last. It is nil between tests.
    private static let open: OSAllocatedUnfairLock<[ExpectedFailure]?> = OSAllocatedUnfairLock(initialState: nil)

    private let reason: String
    private var isStillExpected: Bool

    /// Runs a test, and then fails it for each failure that was expected and did not come.
    static func checking(_ test: () -> Void) {
        open.withLock { $0 = [] }
        test()
        end(keeping: 0)
        open.withLock { $0 = nil }
    }

    /// Whether a failure was expected. A failure that the simulation reports never is, since on a device the test would
    /// hang.
    static func absorbsFailure(inFile file: String) -> Bool {
        open.withLock { open in
            guard file != "<simulation>", let last = open?.indices.last else { return false }
            open?[last].isStillExpected = false
            return true
        }
    }

    /// Returns how many were open before.
    @discardableResult
    fileprivate static func begin(_ reason: String?, isStrict: Bool) -> Int {
        let count = open.withLock { open in
            open?.append(ExpectedFailure(reason: reason ?? "", isStillExpected: isStrict))
            return open?.count
        }
        guard let count else { RunnelGap.trap("XCTExpectFailure outside a test of XCTest's") }
        return count - 1
    }

    fileprivate static func end(keeping count: Int) {
        let ended = open.withLock { open in
            defer { open = open.map { Array($0.prefix(count)) } }
            return open?.dropFirst(count) ?? []
        }
        for failure in ended where failure.isStillExpected {
            XCTFail("Expected failure '\(failure.reason)' but none recorded")
        }
    }
}
