import Synchronization

extension Publisher {
    /// Subscribes with unlimited demand, until the stream ends or the result is cancelled or freed.
    ///
    /// The closures run on whichever thread delivers the event.
    @inlinable
    public func sink(
        receiveCompletion: @escaping (Subscribers.Completion<Failure>) -> Void,
        receiveValue: @escaping (Output) -> Void
    ) -> AnyCancellable {
        let sink = Subscribers.Sink(receiveCompletion: receiveCompletion, receiveValue: receiveValue)
        receive(subscriber: sink)
        return AnyCancellable(reportingTo: sink.monitor) { sink.cancel() }
    }
}

extension Publisher where Failure == Never {
    /// Calls `receiveValue` with each value, until the stream ends or the result is cancelled or freed.
    @inlinable
    public func sink(receiveValue: @escaping (Output) -> Void) -> AnyCancellable {
        sink(receiveCompletion: { _ in }, receiveValue: receiveValue)
    }
}

extension Subscribers {
    /// A subscriber that asks for every value and passes events to closures, which it releases when it ends.
    public final class Sink<Input, Failure: Error>: Subscriber, Cancellable {
        /// Noncopyable, so that a call borrows the closure where it lies and never retains it.
        @usableFromInline
        struct Handlers: ~Copyable {
            @usableFromInline let value: (Input) -> Void
            @usableFromInline let completion: (Completion<Failure>) -> Void

            @inlinable
            init(value: @escaping (Input) -> Void, completion: @escaping (Completion<Failure>) -> Void) {
                self.value = value
                self.completion = completion
            }

            @inlinable @inline(__always)
            borrowing func receive(_ input: Input) {
                value(input)
            }
        }

        /// Read under the lock or by the borrower, until the sink has ended. Only then does a borrower replace them.
        @usableFromInline @exclusivity(unchecked) var handlers: Handlers
        /// Guarded by the lock. A subscription is released only after it has been taken out.
        @usableFromInline @exclusivity(unchecked) var upstream: UpstreamState = .waiting
        /// Set by the initialiser, if at all.
        @usableFromInline @exclusivity(unchecked) var monitor: Monitor?
        @usableFromInline let lock: Lock = Lock()
        @usableFromInline let isBorrowed: Atomic<Bool> = Atomic(false)
        @usableFromInline let hasEnded: Atomic<Bool> = Atomic(false)

        /// Creates a sink from its two closures.
        @inlinable
        public init(
            receiveCompletion: @escaping (Completion<Failure>) -> Void,
            receiveValue: @escaping (Input) -> Void
        ) {
            handlers = Handlers(value: receiveValue, completion: receiveCompletion)
            if Diagnostics.isOn { startMonitoring() }
        }

        /// The closure for values, or one that does nothing once the sink has ended.
        public var receiveValue: (Input) -> Void {
            lock.withLock { hasEnded.load(ordering: .relaxed) ? { _ in } : handlers.value }
        }

        /// The closure for the completion, or one that does nothing once the sink has ended.
        public var receiveCompletion: (Completion<Failure>) -> Void {
            lock.withLock { hasEnded.load(ordering: .relaxed) ? { _ in } : handlers.completion }
        }

        /// Asks its first subscription for every value, and cancels any other.
        @inlinable @inline(__always)
        public func receive(subscription: any Subscription) {
            guard let monitor else { return accept(.holding(subscription)) }
            accept(MonitoredSubscription(.holding(subscription), monitor, asksAtOnce: true))
        }

        /// Calls the closure for values.
        @inlinable @inline(__always)
        public func receive(_ value: Input) -> Demand {
            // Borrowing costs one atomic operation, where a lock and a copy cost four. Only a nested or concurrent
            // value pays for those.
            guard _fastPath(borrow()) else {
                receiveValue(value)
                return .none
            }
            if !hasEnded.load(ordering: .relaxed) { handlers.receive(value) }
            isBorrowed.store(false, ordering: .releasing)
            if _slowPath(hasEnded.load(ordering: .acquiring)) { releaseHandlers() }
            return .none
        }

        /// Calls the closure for the completion, once at most.
        @inlinable
        public func receive(completion: Completion<Failure>) {
            var handler: ((Completion<Failure>) -> Void)?
            let subscription = lock.withLock {
                if !hasEnded.load(ordering: .relaxed) { handler = handlers.completion }
                return end()
            }
            releaseHere(subscription)
            handler?(completion)
            releaseHandlers()
        }

        /// Stops receiving, and cancels the subscription, even one that has yet to arrive.
        @inlinable
        public func cancel() {
            lock.withLock { end() }?.cancel()
            releaseHandlers()
        }

        @usableFromInline
        func accept(_ subscription: SubscriptionObject) {
            lock.lock()
            let isAccepted = upstream.attach(subscription)
            lock.unlock()
            if isAccepted { subscription.request(.unlimited) } else { subscription.cancel() }
        }

        @inlinable
        func end() -> SubscriptionObject? {
            hasEnded.store(true, ordering: .releasing)
            return upstream.close()
        }

        @inlinable
        func borrow() -> Bool {
            !isBorrowed.exchange(true, ordering: .acquiring)
        }

        /// If the handlers are borrowed, the borrower calls this again when it is done. Should it miss an end that
        /// comes in that very instant, they go with the sink.
        @inlinable
        func releaseHandlers() {
            guard borrow() else { return }
            _ = exchange(&handlers, with: Handlers(value: { _ in }, completion: { _ in }))
        }
    }
}

extension Subscribers.Sink: CustomStringConvertible, CustomPlaygroundDisplayConvertible {
    /// Always `Sink`.
    public var description: String { "Sink" }

    /// The same as ``description``.
    public var playgroundDescription: Any { description }
}
