import Foundation

/// A publisher finished without the value that was expected of it.
public struct MissingValueError: LocalizedError, Hashable {
    /// Makes the error.
    public init() {}

    /// A sentence for the user.
    public var errorDescription: String? { "The request finished without a result." }
}

extension Publisher where Output: Sendable {
    /// Waits for the first value that satisfies `predicate`, then cancels the subscription.
    ///
    /// It subscribes before it suspends, on the caller's actor.
    ///
    ///     let settled = try await model.$weather.firstValue { !$0.isLoading }
    ///
    /// - Throws: The publisher's failure; ``MissingValueError`` if it finishes first; `CancellationError` if the task
    ///   is cancelled first, which also cancels the subscription.
    public func firstValue(
        isolation: isolated (any Actor)? = #isolation,
        where predicate: @escaping @Sendable (Output) -> Bool = { _ in true }
    ) async throws -> Output {
        try Task.checkCancellation()
        return try await firstElement(of: first(where: predicate).values(buffer: .unbounded))
    }
}

private func firstElement<Element: Sendable>(of stream: AsyncThrowingStream<Element, any Error>) async throws -> Element
{
    for try await element in stream { return element }
    try Task.checkCancellation()
    throw MissingValueError()
}
