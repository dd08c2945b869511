extension AnyPublisher {
    /// Makes a publisher from a toolkit's callbacks, which must be connected and disconnected on the main actor.
    ///
    ///     AnyPublisher<Void, Never>(connectingOnMainActor: { [weak button] presses in
    ///         let handler = button?.addHandler { presses.send() }
    ///         return AnyCancellable { handler?.remove() }
    ///     })
    ///
    /// Any thread may subscribe and cancel. Events arrive on the main actor, before `send` returns if there is demand.
    /// One that is sent while another is being delivered comes next, and does not nest.
    ///
    /// - Parameters:
    ///   - limit: How many values to keep for a subscriber that has not asked for them. The oldest make way.
    ///   - connect: Runs once for each subscriber, with a subject that leads to that subscriber alone. What it returns
    ///     is cancelled, on the main actor, when the subscriber cancels or the subject completes.
    public init(
        keepingNewest limit: Int = .max,
        connectingOnMainActor connect: @escaping @MainActor (PassthroughSubject<Output, Failure>) -> any Cancellable
    ) {
        require(limit >= 0, "A publisher cannot keep \(limit) values.")
        self.init(
            QueuedPublisher<Output, Failure>.onMainActor(keepingNewest: limit) { subscription in
                let events = PassthroughSubject<Output, Failure>()
                subscription.forwardAll(events)
                let connection = connect(events)
                subscription.cancelWhenClosed(AnyCancellable.onMainActor { connection.cancel() })
            })
    }
}
