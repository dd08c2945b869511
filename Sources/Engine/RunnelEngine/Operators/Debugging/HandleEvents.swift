extension Publisher {
    /// Calls a closure before each event is passed on. The closures are released when the stream ends.
    @inlinable
    public func handleEvents(
        receiveSubscription: ((any Subscription) -> Void)? = nil, receiveOutput: ((Output) -> Void)? = nil,
        receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)? = nil, receiveCancel: (() -> Void)? = nil,
        receiveRequest: ((Subscribers.Demand) -> Void)? = nil
    ) -> Publishers.HandleEvents<Self> {
        .init(
            upstream: self, receiveSubscription: receiveSubscription, receiveOutput: receiveOutput,
            receiveCompletion: receiveCompletion, receiveCancel: receiveCancel, receiveRequest: receiveRequest)
    }
}

extension Publishers {
    /// The publisher that `handleEvents` returns.
    public struct HandleEvents<Upstream: Publisher>: Publisher {
        /// The values that it publishes.
        public typealias Output = Upstream.Output

        /// The error that it may end with.
        public typealias Failure = Upstream.Failure

        /// The publisher that it reads.
        public let upstream: Upstream

        /// Called with the upstream's subscription.
        public var receiveSubscription: ((any Subscription) -> Void)?

        /// Called with each value.
        public var receiveOutput: ((Output) -> Void)?

        /// Called with the completion.
        public var receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)?

        /// Called on a cancel, unless the stream has ended.
        public var receiveCancel: (() -> Void)?

        /// Called with each request, and with any demand returned for a value.
        public var receiveRequest: ((Subscribers.Demand) -> Void)?

        /// Creates the publisher from its parts.
        @inlinable
        public init(
            upstream: Upstream, receiveSubscription: ((any Subscription) -> Void)? = nil,
            receiveOutput: ((Output) -> Void)? = nil,
            receiveCompletion: ((Subscribers.Completion<Failure>) -> Void)? = nil, receiveCancel: (() -> Void)? = nil,
            receiveRequest: ((Subscribers.Demand) -> Void)?
        ) {
            self.upstream = upstream
            self.receiveSubscription = receiveSubscription
            self.receiveOutput = receiveOutput
            self.receiveCompletion = receiveCompletion
            self.receiveCancel = receiveCancel
            self.receiveRequest = receiveRequest
        }

        /// Attaches `subscriber`.
        @inlinable
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            // Capturing `self` would keep the upstream publisher, and all that it holds, until the stream ends.
            let tap = EventTap<Output, Failure>("HandleEvents") {
                [receiveSubscription, receiveOutput, receiveCompletion, receiveCancel, receiveRequest] event in
                switch event {
                case .subscription(let subscription): receiveSubscription?(subscription)
                case .request(let demand), .extra(let demand): receiveRequest?(demand)
                case .value(let value): receiveOutput?(value)
                case .completion(let completion): receiveCompletion?(completion)
                case .cancel: receiveCancel?()
                }
            }
            upstream.receive(subscriber: EventTap.Inbound(tap, subscriber))
        }
    }
}
