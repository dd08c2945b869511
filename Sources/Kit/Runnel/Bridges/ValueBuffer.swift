import Foundation

/// How many values may wait for a slow `for await` loop, and what happens to one more. A limit must not be negative.
public struct ValueBuffer: Hashable, Sendable {
    private enum Policy: Hashable {
        case unbounded
        case droppingOldest(Int)
        case droppingNewest(Int)
        case failing(Int)
    }

    private let policy: Policy

    /// Any number wait, and none is lost.
    public static let unbounded: ValueBuffer = ValueBuffer(policy: .unbounded)

    /// The oldest waiting value makes way.
    public static func droppingOldest(limit: Int) -> ValueBuffer {
        ValueBuffer(policy: .droppingOldest(checked(limit)))
    }

    /// The new value is dropped.
    public static func droppingNewest(limit: Int) -> ValueBuffer {
        ValueBuffer(policy: .droppingNewest(checked(limit)))
    }

    /// The publisher is cancelled. The loop gets the waiting values, then a ``BufferOverflowError``.
    public static func failing(limit: Int) -> ValueBuffer {
        ValueBuffer(policy: .failing(checked(limit)))
    }

    /// The limit, if going past it is a failure.
    var failingLimit: Int? {
        if case .failing(let limit) = policy { limit } else { nil }
    }

    func streamPolicy<Element>() -> AsyncThrowingStream<Element, any Error>.Continuation.BufferingPolicy {
        switch policy {
        case .unbounded: .unbounded
        case .droppingOldest(let limit): .bufferingNewest(limit)
        case .droppingNewest(let limit), .failing(let limit): .bufferingOldest(limit)
        }
    }

    private static func checked(_ limit: Int) -> Int {
        require(limit >= 0, "A buffer's limit cannot be negative, but it is \(limit).")
        return limit
    }
}

/// More values were waiting than a ``ValueBuffer/failing(limit:)`` buffer allows.
public struct BufferOverflowError: LocalizedError, Hashable {
    /// How many values the buffer holds.
    public let limit: Int

    /// Makes the error.
    public init(limit: Int) {
        self.limit = limit
    }

    /// A sentence that names the limit.
    public var errorDescription: String? { "More than \(limit) values were waiting to be read." }
}
