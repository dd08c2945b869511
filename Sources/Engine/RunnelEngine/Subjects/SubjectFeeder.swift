extension Publisher {
    /// Sends this publisher's values and completion to `subject`, until the result is cancelled or freed.
    ///
    /// The subject decides the demand, and is held weakly.
    @inlinable
    public func subscribe<S: Subject>(_ subject: S) -> AnyCancellable where S.Output == Output, S.Failure == Failure {
        let feeder = SubjectFeeder(subject)
        if Diagnostics.isOn {
            subscribe(monitoring: feeder, as: "subscribe(_:)", in: feeder.slot)
        } else {
            receive(subscriber: feeder)
        }
        return AnyCancellable(feeder.slot.owner)
    }
}

/// The subscriber that sends what it receives to a subject.
@usableFromInline
final class SubjectFeeder<Target: Subject>: Subscriber, CustomStringConvertible {
    @usableFromInline weak var subject: Target?
    @usableFromInline let slot: UpstreamSlot = UpstreamSlot(.follower, of: StageSubscription("Subject"))

    @inlinable
    init(_ subject: Target) {
        self.subject = subject
    }

    @usableFromInline var description: String { "Subject" }

    @usableFromInline
    func receive(subscription: any Subscription) {
        guard slot.attach(subscription) != nil, slot.owner.claimHandOver() else { return }
        if let subject { subject.send(subscription: slot.owner) } else { slot.owner.cancel() }
    }

    @inlinable
    func receive(_ input: Target.Output) -> Subscribers.Demand {
        if slot.owner.isOpen && slot.owner.isHandedOver { subject?.send(input) }
        return .none
    }

    @usableFromInline
    func receive(completion: Subscribers.Completion<Target.Failure>) {
        guard slot.owner.isHandedOver, slot.finish() != nil, slot.owner.close() else { return }
        subject?.send(completion: completion)
    }
}
