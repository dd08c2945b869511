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
        return AnyCancellable(sink)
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

        @usableFromInline @exclusivity(unchecked) var handlers: Handlers
        @usableFromInline let uses: UseCount = UseCount()
        @usableFromInline let lock: Lock = Lock()
        @usableFromInline @exclusivity(unchecked) var upstream: UpstreamState = .waiting

        /// Creates a sink from its two closures.
        @inlinable
        public init(
            receiveCompletion: @escaping (Completion<Failure>) -> Void,
            receiveValue: @escaping (Input) -> Void
        ) {
            handlers = Handlers(value: receiveValue, completion: receiveCompletion)
        }

        /// The closure for values, or one that does nothing once the sink has ended.
        public var receiveValue: (Input) -> Void {
            var closure: (Input) -> Void = { _ in }
            withHandlers { closure = handlers.value }
            return closure
        }

        /// The closure for the completion, or one that does nothing once the sink has ended.
        public var receiveCompletion: (Completion<Failure>) -> Void {
            var closure: (Completion<Failure>) -> Void = { _ in }
            withHandlers { closure = handlers.completion }
            return closure
        }

        /// Asks its first subscription for every value, and cancels any other.
        @inlinable
        public func receive(subscription: any Subscription) {
            let subscription = SubscriptionObject.holding(subscription)
            let isAccepted = lock.withLock { upstream.attach(subscription) }
            if isAccepted { subscription.request(.unlimited) } else { subscription.cancel() }
        }

        /// Calls the closure for values.
        @inlinable
        public func receive(_ value: Input) -> Demand {
            withHandlers { handlers.receive(value) }
            return .none
        }

        /// Calls the closure for the completion, once at most.
        @inlinable
        public func receive(completion: Completion<Failure>) {
            letGo(lock.withLock { upstream.close() })
            withHandlers { if uses.revoke() { handlers.completion(completion) } }
        }

        /// Stops receiving, and cancels the subscription, even one that has yet to arrive.
        @inlinable
        public func cancel() {
            withHandlers { _ = uses.revoke() }
            lock.withLock { upstream.close() }?.cancel()
        }

        @inlinable @inline(__always)
        func withHandlers(_ body: () -> Void) {
            uses.use(body) { handlers = Handlers(value: { _ in }, completion: { _ in }) }
        }
    }
}

extension Subscribers.Sink: CustomStringConvertible, CustomPlaygroundDisplayConvertible {
    /// Always `Sink`.
    public var description: String { "Sink" }

    /// The same as ``description``.
    public var playgroundDescription: Any { description }
}
