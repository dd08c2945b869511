extension Publisher {
    /// Sends this publisher's values and completion to `subject`, until the result is cancelled or freed.
    ///
    /// The subject decides the demand, and is held weakly.
    @inlinable
    public func subscribe<S: Subject>(_ subject: S) -> AnyCancellable where S.Output == Output, S.Failure == Failure {
        let feeder = SubjectFeeder(subject)
        receive(subscriber: feeder)
        return AnyCancellable(feeder.inlet.link)
    }
}

/// The subscriber that sends what it receives to a subject.
@usableFromInline
final class SubjectFeeder<Target: Subject>: Subscriber, CustomStringConvertible {
    @usableFromInline weak var subject: Target?
    @usableFromInline let inlet: Inlet = Inlet(.follower, of: Link("Subject", emptyRequest: .allowed))

    @inlinable
    init(_ subject: Target) {
        self.subject = subject
    }

    @usableFromInline var description: String { "Subject" }

    @usableFromInline
    func receive(subscription: any Subscription) {
        guard inlet.attach(subscription) != nil, inlet.link.claimHandOver() else { return }
        if let subject { subject.send(subscription: inlet.link) } else { inlet.link.cancel() }
    }

    @inlinable
    func receive(_ input: Target.Output) -> Subscribers.Demand {
        if inlet.link.isOpen && inlet.link.isHandedOver { subject?.send(input) }
        return .none
    }

    @usableFromInline
    func receive(completion: Subscribers.Completion<Target.Failure>) {
        guard inlet.link.isHandedOver, inlet.finish() != nil, inlet.link.close() else { return }
        subject?.send(completion: completion)
    }
}
