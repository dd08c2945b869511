// A subscription has one upstream at most.
extension QueuedSubscription {
    /// Passes on the events of `upstream`, asking it for as many values as the subscriber asks for.
    package func forward(_ upstream: some Publisher<Output, Failure>) {
        subscribe(to: upstream, receiveCompletion: send(completion:), receiveValue: send(_:))
    }

    /// Passes on the events of `upstream`, asking it for everything at once.
    package func forwardAll(_ upstream: some Publisher<Output, Failure>) {
        subscribe(to: upstream, forwardsDemand: false, receiveCompletion: send(completion:), receiveValue: send(_:))
    }

    /// Subscribes to `upstream` for as long as this subscription is open.
    package func subscribe<Upstream: Publisher>(
        to upstream: Upstream,
        forwardsDemand: Bool = true,
        receiveCompletion: @escaping (Subscribers.Completion<Upstream.Failure>) -> Void,
        receiveValue: @escaping (Upstream.Output) -> Void
    ) {
        guard !isClosed else { return }
        upstream.subscribe(
            AnySubscriber<Upstream.Output, Upstream.Failure>(
                receiveSubscription: { subscription in
                    let isWanted = self.state.withLock { state in
                        guard state.isOpen, state.upstream == nil else { return false }
                        state.upstream = subscription
                        return true
                    }
                    guard isWanted else { return subscription.cancel() }
                    if forwardsDemand { self.onDemand(subscription.request) } else { subscription.request(.unlimited) }
                },
                receiveValue: { value in
                    receiveValue(value)
                    return .none
                },
                receiveCompletion: { completion in
                    _ = self.state.withLock { ($0.upstream.take(), $0.demandHandler.take()) }
                    receiveCompletion(completion)
                }
            )
        )
    }
}
