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
            let stage = BreakpointStage(
                subscriber, onSubscription: receiveSubscription, onValue: receiveOutput, onCompletion: receiveCompletion
            )
            upstream.receive(subscriber: stage)
        }
    }
}

@usableFromInline
struct BreakpointStage<Downstream: Subscriber>: PassThrough {
    @usableFromInline typealias Input = Downstream.Input
    @usableFromInline typealias Failure = Downstream.Failure

    @usableFromInline let downstream: Downstream
    @usableFromInline let onSubscription: ((any Subscription) -> Bool)?
    @usableFromInline let onValue: ((Input) -> Bool)?
    @usableFromInline let onCompletion: ((Subscribers.Completion<Failure>) -> Bool)?

    @inlinable
    init(
        _ downstream: Downstream, onSubscription: ((any Subscription) -> Bool)?, onValue: ((Input) -> Bool)?,
        onCompletion: ((Subscribers.Completion<Failure>) -> Bool)?
    ) {
        self.downstream = downstream
        self.onSubscription = onSubscription
        self.onValue = onValue
        self.onCompletion = onCompletion
    }

    @usableFromInline
    func receive(subscription: any Subscription) {
        if onSubscription?(subscription) == true { stopInDebugger() }
        downstream.receive(subscription: subscription)
    }

    @usableFromInline
    func receive(_ input: Input) -> Subscribers.Demand {
        if onValue?(input) == true { stopInDebugger() }
        return downstream.receive(input)
    }

    @usableFromInline
    func receive(completion: Subscribers.Completion<Failure>) {
        if onCompletion?(completion) == true { stopInDebugger() }
        downstream.receive(completion: completion)
    }
}
