extension Publisher where Failure == Never {
    /// Writes each value to a property of `object`, until the stream ends or the result is cancelled or freed.
    ///
    /// It holds `object` strongly until then, so an object that keeps the token is never freed. For a `@Published`
    /// property, use `assign(to:)`.
    @inlinable
    public func assign<Root>(to keyPath: ReferenceWritableKeyPath<Root, Output>, on object: Root) -> AnyCancellable {
        let assign = Subscribers.Assign(object: object, keyPath: keyPath)
        if Diagnostics.isOn { return subscribe(monitoring: assign) }
        receive(subscriber: assign)
        return AnyCancellable(assign)
    }
}

extension Subscribers {
    /// A subscriber that asks for every value and writes it to a property.
    public final class Assign<Root, Input>: Subscriber, Cancellable {
        /// It accepts only publishers that cannot fail.
        public typealias Failure = Never

        /// The property that it writes.
        public let keyPath: ReferenceWritableKeyPath<Root, Input>

        private let target: Locked<Root?>
        private let slot: UpstreamSlot = UpstreamSlot(.child, of: StageSubscription("Assign"))

        /// Creates a subscriber that writes to `keyPath` on `object`.
        public init(object: Root, keyPath: ReferenceWritableKeyPath<Root, Input>) {
            self.keyPath = keyPath
            target = Locked(object)
        }

        /// The object that it writes to, or `nil` once it has ended.
        public var object: Root? { target.withLock { $0 } }

        /// Asks its first subscription for every value, and cancels any other.
        public func receive(subscription: any Subscription) {
            if slot.attach(subscription) != nil, slot.owner.claimHandOver() { subscription.request(.unlimited) }
        }

        /// Writes `value` to the property.
        public func receive(_ value: Input) -> Demand {
            if slot.owner.isHandedOver, let object { object[keyPath: keyPath] = value }
            return .none
        }

        /// Lets go of the object.
        public func receive(completion: Completion<Never>) {
            guard slot.owner.isHandedOver else { return }
            slot.finish()
            cancel()
        }

        /// Lets go of the object, and cancels the subscription, even one that has yet to arrive.
        public func cancel() {
            releaseHere(target.withLock { $0.take() })
            slot.owner.close()
        }
    }
}

extension Subscribers.Assign: CustomStringConvertible, CustomPlaygroundDisplayConvertible {
    /// `Assign` and the root type, such as `Assign Label.`.
    public var description: String { "Assign \(Root.self)." }

    /// The same as ``description``.
    public var playgroundDescription: Any { description }
}
