import Foundation

/// How many values may wait for a slow `for await` loop, and what happens to one more.
public enum ValueBuffer: Hashable, Sendable {
    /// Any number wait, and none is lost.
    case unbounded
    /// The oldest waiting value makes way.
    case droppingOldest(limit: Int)
    /// The new value is dropped.
    case droppingNewest(limit: Int)
    /// The publisher is cancelled. The loop gets the waiting values, then a ``BufferOverflowError``.
    case failing(limit: Int)
}

/// More values were waiting than a ``ValueBuffer/failing(limit:)`` buffer allows.
public struct BufferOverflowError: LocalizedError, Hashable {
    /// How many values the buffer holds.
    public let limit: Int

    /// A sentence that names the limit.
    public var errorDescription: String? { "More than \(limit) values were waiting to be read." }
}

extension Publisher where Output: Sendable {
    /// Returns this publisher's values as an asynchronous sequence that buffers them.
    ///
    /// `values` loses whatever a subject sends while the loop is busy, or before it starts. This subscribes at once and
    /// loses nothing that `buffer` has room for. Cancelling the iterating task, or letting go of the sequence, cancels
    /// the subscription. Iterate it from one task.
    ///
    ///     for try await tick in ticks.values(buffer: .droppingOldest(limit: 100)) { … }
    public func values(buffer: ValueBuffer) -> AsyncThrowingStream<Output, any Error> {
        let (stream, continuation) = AsyncThrowingStream<Output, any Error>.makeStream(
            bufferingPolicy: buffer.streamPolicy()
        )
        let sink = Subscribers.Sink<Output, Failure>(
            receiveCompletion: { completion in
                if case .failure(let error) = completion { continuation.finish(throwing: error) }
                continuation.finish()
            },
            receiveValue: { value in
                if case .dropped = continuation.yield(value), case .failing(let limit) = buffer {
                    continuation.finish(throwing: BufferOverflowError(limit: limit))
                }
            }
        )
        let outlet = Outlet(sink)
        outlet.open()
        continuation.onTermination = { _ in outlet.cancel() }
        outlet.absorb(self)
        return stream
    }
}

extension ValueBuffer {
    fileprivate func streamPolicy<Element>() -> AsyncThrowingStream<Element, any Error>.Continuation.BufferingPolicy {
        switch self {
        case .unbounded: .unbounded
        case .droppingOldest(let limit): .bufferingNewest(checked(limit))
        case .droppingNewest(let limit), .failing(let limit): .bufferingOldest(checked(limit))
        }
    }

    private func checked(_ limit: Int) -> Int {
        precondition(limit >= 0, "A buffer's limit cannot be negative, but it is \(limit).")
        return limit
    }
}
