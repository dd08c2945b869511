/// The mechanism behind operators that play one publisher after another and carry the unmet demand over.
@usableFromInline
final class Resubscriber<Output, Failure: Error>: Stage<Output, Failure> {
    /// How Combine's operators of this family differ in their treatment of demand.
    @usableFromInline
    enum Manner {
        /// A value that nobody asked for traps.
        case strict
        /// A value that nobody asked for is dropped.
        case lenient
        /// A value that nobody asked for traps, and demand returned for a value goes up as a request.
        case requesting
    }

    @usableFromInline let manner: Manner
    @usableFromInline let timeline: Timeline? = Timeline.current
    @usableFromInline let trampoline: Gate = Gate()

    // Guarded by the gate.
    @usableFromInline @exclusivity(unchecked) var current: Inlet.Key?
    @usableFromInline @exclusivity(unchecked) var hasEmitted: Bool = false

    @inlinable
    init(
        _ name: StaticString, _ downstream: AnySubscriber<Output, Failure>, _ manner: Manner,
        emptyRequest: Link.EmptyRequest
    ) {
        self.manner = manner
        super.init(name, downstream, emptyRequest: emptyRequest)
    }

    /// Cancels the publisher that is playing, if any, and plays `publisher`. `then` learns how it ended, and how many
    /// inlets are still running.
    @inlinable
    func play<P: Publisher>(
        _ publisher: @autoclosure () -> P,
        then: @escaping (Subscribers.Completion<P.Failure>, _ stillRunning: Int) -> Void
    ) where P.Output == Output {
        let inlet = Inlet(.follower, of: link)
        let previous = serially { exchange(&current, with: inlet.key) }
        // Getting the same slot again shows that the previous publisher has ended.
        if let previous, previous.index != inlet.key.index { Inlet(previous, of: link).cancel() }
        timeline.enter { publisher().receive(subscriber: Leg(resubscriber: self, inlet: inlet, then: then)) }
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
    func receive(_ value: Output, from inlet: Inlet) -> Subscribers.Demand {
        let extra: Subscribers.Demand = serially {
            guard current == inlet.key, inlet.isRunning else { return .none }
            guard link.take() else { return refuseValue(from: inlet) }
            hasEmitted = true
            return downstream.receive(value)
        }
        guard manner == .requesting, extra != .none else { return inlet.share(extra) }
        link.request(extra)
        return .none
    }

    @usableFromInline
    func refuseValue(from inlet: Inlet) -> Subscribers.Demand {
        // An upstream that has yet to hand over its subscription cannot have been asked.
        if manner == .lenient || !inlet.isAttached { return .none }
        fatalError("\(link) received a value that it had not asked for. Its upstream ignores demand.")
    }

    /// The subscriber to one of the publishers.
    @usableFromInline
    struct Leg<LegFailure: Error>: Subscriber {
        @usableFromInline let resubscriber: Resubscriber
        @usableFromInline let key: Inlet.Key
        @usableFromInline let then: (Subscribers.Completion<LegFailure>, Int) -> Void

        @inlinable
        init(
            resubscriber: Resubscriber, inlet: Inlet, then: @escaping (Subscribers.Completion<LegFailure>, Int) -> Void
        ) {
            self.resubscriber = resubscriber
            key = inlet.key
            self.then = then
        }

        @inlinable @inline(__always) var inlet: Inlet { Inlet(key, of: resubscriber.link) }
        @inlinable var combineIdentifier: CombineIdentifier { CombineIdentifier(resubscriber) }

        @inlinable
        func receive(subscription: any Subscription) {
            guard let owed = inlet.attach(subscription) else { return }
            resubscriber.start()
            if owed != .none { subscription.request(owed) }
        }

        @inlinable
        func receive(_ input: Output) -> Subscribers.Demand {
            resubscriber.receive(input, from: inlet)
        }

        @inlinable
        func receive(completion: Subscribers.Completion<LegFailure>) {
            if let stillRunning = inlet.finish(hasFailed: completion.isFailure) { then(completion, stillRunning) }
        }
    }
}
