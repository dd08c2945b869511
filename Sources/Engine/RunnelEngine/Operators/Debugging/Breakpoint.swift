extension Publisher {
    /// Stops in the debugger before an event for which a closure is true. Without a debugger, that ends the process.
    @inlinable
    public func breakpoint(
        receiveSubscription: ((any Subscription) -> Bool)? = nil, receiveOutput: ((Output) -> Bool)? = nil,
        receiveCompletion: ((Subscribers.Completion<Failure>) -> Bool)? = nil
    ) -> Publishers.Breakpoint<Self> {
        .init(
            upstream: self, receiveSubscription: receiveSubscription, receiveOutput: receiveOutput,
            receiveCompletion: receiveCompletion)
    }

    /// Stops in the debugger before a failure. Without a debugger, that ends the process.
    @inlinable
    public func breakpointOnError() -> Publishers.Breakpoint<Self> {
        breakpoint(receiveCompletion: { $0.isFailure })
    }
}

extension Publishers {
    /// The publisher that `breakpoint` and `breakpointOnError()` return.
    public struct Breakpoint<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// Whether to stop at the subscription.
        public let receiveSubscription: ((any Subscription) -> Bool)?

        /// Whether to stop at a value.
        public let receiveOutput: ((Output) -> Bool)?

        /// Whether to stop at the completion.
        public let receiveCompletion: ((Subscribers.Completion<Failure>) -> Bool)?

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, receiveSubscription: ((any Subscription) -> Bool)? = nil,
            receiveOutput: ((Output) -> Bool)? = nil,
            receiveCompletion: ((Subscribers.Completion<Failure>) -> Bool)? = nil
        ) {
            self.upstream = upstream
            self.receiveSubscription = receiveSubscription
            self.receiveOutput = receiveOutput
            self.receiveCompletion = receiveCompletion
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            upstream.receive(
                subscriber: AnySubscriber<Output, Failure> { [receiveSubscription] subscription in
                    if receiveSubscription?(subscription) == true { stopInDebugger() }
                    subscriber.receive(subscription: subscription)
                } receiveValue: { [receiveOutput] value in
                    if receiveOutput?(value) == true { stopInDebugger() }
                    return subscriber.receive(value)
                } receiveCompletion: { [receiveCompletion] completion in
                    if receiveCompletion?(completion) == true { stopInDebugger() }
                    subscriber.receive(completion: completion)
                })
        }
    }
}
