extension Publisher {
    /// Delivers values and the completion on the main actor, in order.
    ///
    /// Unlike `receive(on: DispatchQueue.main)`, it does not postpone an event that is sent on the main actor, so a
    /// screen has its first value before it is drawn. The upstream is asked for everything, and values wait here until
    /// the subscriber asks for them. After a cancel, nothing more arrives.
    public func receiveOnMainActor() -> AnyPublisher<Output, Failure> {
        QueuedPublisher(on: .mainActor) { $0.forwardAll(self) }.eraseToAnyPublisher()
    }

    /// A `sink` whose closures run on the main actor.
    package func sinkOnMainActor(
        receiveCompletion: @escaping @MainActor (Subscribers.Completion<Failure>) -> Void = { _ in },
        receiveValue: @escaping @MainActor (Output) -> Void
    ) -> AnyCancellable {
        var token = AnyCancellable {}
        sinkOnMainActor(storingFirst: { token = $0 }, receiveCompletion: receiveCompletion, receiveValue: receiveValue)
        return token
    }

    /// Hands over the token before subscribing, so that it can cancel a publisher that emits while being subscribed to.
    func sinkOnMainActor(
        storingFirst store: (AnyCancellable) -> Void,
        receiveCompletion: @escaping @MainActor (Subscribers.Completion<Failure>) -> Void,
        receiveValue: @escaping @MainActor (Output) -> Void
    ) {
        let subscription = QueuedSubscription(mainActorSink(receiveCompletion, receiveValue), on: .mainActor)
        subscription.open()
        store(AnyCancellable(subscription))
        subscription.forwardAll(self)
    }
}

private func mainActorSink<Input, Failure>(
    _ receiveCompletion: @escaping @MainActor (Subscribers.Completion<Failure>) -> Void,
    _ receiveValue: @escaping @MainActor (Input) -> Void
) -> Subscribers.Sink<Input, Failure> {
    Subscribers.Sink(
        receiveCompletion: { completion in MainActor.assumeIsolated { receiveCompletion(completion) } },
        receiveValue: { value in
            // Combine moves values between threads without asking for Sendable, and so does this hop.
            nonisolated(unsafe) let value = value
            MainActor.assumeIsolated { receiveValue(value) }
        }
    )
}
