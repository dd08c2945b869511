/// The subscriber that fills an ``UpstreamSlot``, held by that upstream. Only the first subscription reaches its
/// closures, and nothing does once the slot has ended.
@usableFromInline
struct SlotSubscriber<Input, Failure: Error>: Subscriber {
    @usableFromInline let slot: UpstreamSlot
    /// Receives the demand that the new subscription is owed.
    @usableFromInline let subscribed: (Subscribers.Demand) -> Void
    @usableFromInline let value: (Input) -> Subscribers.Demand
    @usableFromInline let completion: (Subscribers.Completion<Failure>) -> Void

    @inlinable
    init(
        _ slot: UpstreamSlot,
        subscribed: @escaping (Subscribers.Demand) -> Void,
        value: @escaping (Input) -> Subscribers.Demand,
        completion: @escaping (Subscribers.Completion<Failure>) -> Void
    ) {
        self.slot = slot
        self.subscribed = subscribed
        self.value = value
        self.completion = completion
    }

    @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(slot.owner) }

    @inlinable
    func receive(subscription: any Subscription) {
        if let owed = slot.attach(subscription) { subscribed(owed) }
    }

    @inlinable
    func receive(_ input: Input) -> Subscribers.Demand {
        slot.isRunning ? value(input) : .none
    }

    @inlinable
    func receive(completion: Subscribers.Completion<Failure>) {
        if slot.finish(hasFailed: completion.isFailure) != nil { self.completion(completion) }
    }
}
