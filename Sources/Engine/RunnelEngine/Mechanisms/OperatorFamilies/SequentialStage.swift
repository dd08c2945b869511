/// The family of operators that play one publisher after another and carry the unmet demand over: `append`, `catch`,
/// `retry` and `switchToLatest`.
///
/// One child at most is playing. It sends from any thread, through the gate, which is where a newer child replaces it.
@usableFromInline
final class SequentialStage<Output, Failure: Error>: Stage<Output, Failure> {
    /// How Combine's operators of this family differ in their treatment of demand.
    @usableFromInline
    enum Mode {
        /// A value that nobody asked for traps.
        case strict
        /// A value that nobody asked for is dropped.
        case lenient
        /// A value that nobody asked for traps, and demand returned for a value goes up as a request.
        case requesting
    }

    @usableFromInline let mode: Mode
    @usableFromInline let timeline: Timeline? = Timeline.current
    @usableFromInline let trampoline: DeliveryGate = DeliveryGate()
    /// `catch` sets it before it plays the replacement.
    @usableFromInline var monitor: Monitor?

    // Guarded by the gate, and plain values.
    @usableFromInline @exclusivity(unchecked) var current: UpstreamSlot.Key?
    @usableFromInline @exclusivity(unchecked) var hasEmitted: Bool = false

    @inlinable
    init(_ name: StaticString, _ downstream: some Subscriber<Output, Failure>, _ mode: Mode, emptyRequest: EmptyRequest)
    {
        self.mode = mode
        super.init(name, downstream, emptyRequest: emptyRequest)
    }

    /// Cancels the publisher that is playing, if any, and plays `publisher`. `then` learns how it ended, and how many
    /// slots are still running.
    @inlinable
    func play<P: Publisher>(
        _ publisher: @autoclosure () -> P,
        then: @escaping (Subscribers.Completion<P.Failure>, _ stillRunning: Int) -> Void
    ) where P.Output == Output {
        let slot = addSlot(.follower)
        let previous = serially { exchange(&current, with: slot.key) }
        // Getting the same slot again shows that the previous publisher has ended.
        if let previous, previous.index != slot.key.index { UpstreamSlot(previous, of: subscription).cancel() }
        timeline.enter { publisher().receive(subscriber: Child(stage: self, slot: slot, then: then)) }
    }

    /// Plays `publisher`, and ends as it ends.
    @inlinable
    func playLast<P: Publisher>(_ publisher: @autoclosure () -> P) where P.Output == Output, P.Failure == Failure {
        play(publisher()) { completion, _ in self.complete(completion) }
    }

    /// Runs `step`, which plays something. If that ends at once and leads here again, `step` is run again after it has
    /// returned, so the stack stays flat.
    @inlinable
    func loop(_ step: () -> Void) {
        trampoline.whenFree(step)
    }

    @inlinable @inline(__always)
    func receive(_ value: Output, from slot: UpstreamSlot) -> Subscribers.Demand {
        let extra: Subscribers.Demand = serially {
            guard let current, current == slot.key, slot.isRunning else { return .none }
            guard subscription.takeDemand() else { return refuseValue(from: slot) }
            hasEmitted = true
            return downstream.receive(value)
        }
        guard mode == .requesting, extra != .none else { return slot.share(extra) }
        subscription.request(extra)
        return .none
    }

    @usableFromInline
    func refuseValue(from slot: UpstreamSlot) -> Subscribers.Demand {
        // An upstream that has yet to hand over its subscription cannot have been asked.
        if mode == .lenient || slot.subscription == nil { return .none }
        fatalError("\(subscription) received a value that it had not asked for. Its upstream ignores demand.")
    }

    @usableFromInline
    func didRefuseSubscription() {
        monitor?.note(.cancelBeforeRecovery)
    }

    /// The subscriber to one of the publishers.
    @usableFromInline
    struct Child<ChildFailure: Error>: Subscriber {
        @usableFromInline let stage: SequentialStage
        @usableFromInline let key: UpstreamSlot.Key
        @usableFromInline let then: (Subscribers.Completion<ChildFailure>, Int) -> Void

        @inlinable
        init(
            stage: SequentialStage, slot: UpstreamSlot,
            then: @escaping (Subscribers.Completion<ChildFailure>, Int) -> Void
        ) {
            self.stage = stage
            key = slot.key
            self.then = then
        }

        @inlinable @inline(__always) var slot: UpstreamSlot { UpstreamSlot(key, of: stage.subscription) }
        @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(stage) }

        @inlinable
        func receive(subscription: any Subscription) {
            guard let owed = slot.attach(subscription) else { return stage.didRefuseSubscription() }
            stage.start()
            if owed != .none { subscription.request(owed) }
        }

        @inlinable
        func receive(_ input: Output) -> Subscribers.Demand {
            stage.receive(input, from: slot)
        }

        @inlinable
        func receive(completion: Subscribers.Completion<ChildFailure>) {
            if let stillRunning = slot.finish(hasFailed: completion.isFailure) { then(completion, stillRunning) }
        }
    }
}
