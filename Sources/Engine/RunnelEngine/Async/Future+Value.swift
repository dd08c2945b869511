extension Future where Failure == Never {
    /// The value, once there is one. Cancelling the task does not end the wait.
    public var value: Output {
        get async { await result.get() }
    }
}

extension Future {
    /// The value, once there is one, or the error. Cancelling the task does not end the wait.
    public var value: Output {
        get async throws { try await result.get() }
    }

    private var result: Result<Output, Failure> {
        get async {
            await withUnsafeContinuation { continuation in
                let sink = Subscribers.Sink<Output, Failure> { completion in
                    if case .failure(let error) = completion { continuation.resume(handingOver: .failure(error)) }
                } receiveValue: { value in
                    continuation.resume(handingOver: .success(value))
                }
                receive(subscriber: sink)
            }
        }
    }
}
