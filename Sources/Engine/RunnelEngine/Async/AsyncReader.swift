/// What an iterator holds. The publisher holds only the subscriber inside, so dropping the iterator cancels.
final class AsyncReader<Output, Failure: Error> {
    private let subscriber: AwaitingSubscriber<Output, Failure> = AwaitingSubscriber()

    init(_ publisher: some Publisher<Output, Failure>) {
        if Diagnostics.isOn {
            publisher.subscribe(monitoring: subscriber, as: "values", in: nil)
        } else {
            publisher.receive(subscriber: subscriber)
        }
    }

    deinit {
        subscriber.cancel()
    }

    func next() async -> Result<Output?, Failure> {
        await withTaskCancellationHandler {
            await withUnsafeContinuation { subscriber.serve($0) }
        } onCancel: { [subscriber] in
            subscriber.cancel()
        }
    }
}

/// Asks for one value for each waiting call, and serves the calls in order.
private final class AwaitingSubscriber<Output, Failure: Error>: Subscriber, @unchecked Sendable {
    typealias Waiter = UnsafeContinuation<Result<Output?, Failure>, Never>

    private let lock: Lock = Lock()
    private var upstream: UpstreamState = .waiting
    private var waiters: Queue<Waiter> = Queue()
    /// A failure that no call has thrown yet.
    private var failure: Failure?

    func serve(_ waiter: Waiter) {
        let (state, failure) = lock.withLock {
            if case .closed = upstream {} else { waiters.append(waiter) }
            return (upstream, self.failure.take())
        }
        switch state {
        case .waiting: break
        case .active(let subscription): subscription.request(.max(1))
        case .closed: waiter.resume(handingOver: failure.map(Result.failure) ?? .success(nil))
        }
    }

    func cancel() {
        end(with: nil, cancelling: true)
    }

    func receive(subscription: any Subscription) {
        let subscription = SubscriptionObject.holding(subscription)
        guard let waiting = lock.withLock({ upstream.attach(subscription) ? waiters.count : nil }) else {
            return subscription.cancel()
        }
        if waiting > 0 { subscription.request(.max(waiting)) }
    }

    func receive(_ input: Output) -> Subscribers.Demand {
        let (state, waiter) = lock.withLock { (upstream, upstream.subscription == nil ? nil : waiters.popFirst()) }
        switch state {
        case .waiting:
            cancel()
        case .active:
            require(waiter != nil, "`values` received a value that it had not asked for. Its upstream ignores demand.")
            waiter?.resume(handingOver: .success(input))
        case .closed:
            break
        }
        return .none
    }

    func receive(completion: Subscribers.Completion<Failure>) {
        guard case .failure(let error) = completion else { return end(with: nil, cancelling: false) }
        end(with: error, cancelling: false)
    }

    /// Lets go of the upstream first, so that a loop that has ended finds it cancelled, and then answers every call.
    private func end(with error: Failure?, cancelling: Bool) {
        var waiting: Queue<Waiter> = Queue()
        let subscription: SubscriptionObject? = lock.withLock {
            if case .closed = upstream { return nil }
            if waiters.isEmpty { failure = error }
            swap(&waiting, &waiters)
            return upstream.close()
        }
        if cancelling { subscription?.cancel() }
        var error = error
        while let waiter = waiting.popFirst() {
            waiter.resume(handingOver: error.take().map(Result.failure) ?? .success(nil))
        }
    }
}
