/// The family of operators that neither count demand nor end the stream, such as `map` and `filter`.
///
/// Such a subscriber hands on its upstream's own subscription, so it has no states, no lock and no allocation. The
/// upstream holds it, and calls it one event at a time.
@usableFromInline
protocol ForwardingSubscriber: Subscriber {
    associatedtype Downstream: Subscriber
    associatedtype Failure = Downstream.Failure
    var downstream: Downstream { get }
}

extension ForwardingSubscriber {
    @inlinable var combineIdentifier: CombineIdentifier { downstream.combineIdentifier }

    @inlinable
    func receive(subscription: any Subscription) {
        downstream.receive(subscription: subscription)
    }
}

extension ForwardingSubscriber where Downstream.Input == Input {
    @inlinable
    func receive(_ input: Input) -> Subscribers.Demand {
        downstream.receive(input)
    }
}

extension ForwardingSubscriber where Downstream.Failure == Failure {
    @inlinable
    func receive(completion: Subscribers.Completion<Failure>) {
        downstream.receive(completion: completion)
    }
}
