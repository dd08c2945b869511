extension Outlet {
    /// Passes on the events of `upstream`, asking it for as many values as the subscriber asks for.
    package func relay(_ upstream: some Publisher<Output, Failure>) {
        pull(from: upstream, receiveCompletion: send(completion:), receiveValue: send(_:))
    }

    /// Passes on the events of `upstream`, asking it for everything at once.
    package func absorb(_ upstream: some Publisher<Output, Failure>) {
        pull(from: upstream, isPaced: false, receiveCompletion: send(completion:), receiveValue: send(_:))
    }

    /// Subscribes to `upstream` while the outlet is open. If it `isPaced`, it hears each request of the subscriber.
    package func pull<Upstream: Publisher>(
        from upstream: Upstream,
        isPaced: Bool = true,
        receiveCompletion: @escaping (Subscribers.Completion<Upstream.Failure>) -> Void,
        receiveValue: @escaping (Upstream.Output) -> Void
    ) {
        guard let index = state.withLock({ $0.reserveLink() }) else { return }
        upstream.subscribe(
            AnySubscriber<Upstream.Output, Upstream.Failure>(
                receiveSubscription: { subscription in
                    let link = OutletState<Output, Failure>.Link(subscription: subscription, isPaced: isPaced)
                    guard let demand = self.state.withLock({ $0.attach(link, at: index) }) else {
                        return subscription.cancel()
                    }
                    if demand > 0 { subscription.request(demand) }
                },
                receiveValue: { value in
                    receiveValue(value)
                    return .none
                },
                receiveCompletion: { completion in
                    // An upstream that has completed is let go, not cancelled.
                    _ = self.state.withLock { $0.links.isEmpty ? nil : $0.links[index].take() }
                    receiveCompletion(completion)
                }
            )
        )
    }
}
