/// A subscriber with no subscription of its own: it hands on the upstream's, so it needs no lock and no allocation.
@usableFromInline
protocol PassThrough: Subscriber {
    associatedtype Downstream: Subscriber
    var downstream: Downstream { get }
}

extension PassThrough {
    @inlinable var combineIdentifier: CombineIdentifier { downstream.combineIdentifier }

    @inlinable
    func receive(subscription: any Subscription) {
        downstream.receive(subscription: subscription)
    }
}

extension PassThrough where Downstream.Input == Input {
    @inlinable
    func receive(_ input: Input) -> Subscribers.Demand {
        downstream.receive(input)
    }
}

extension PassThrough where Downstream.Failure == Failure {
    @inlinable
    func receive(completion: Subscribers.Completion<Failure>) {
        downstream.receive(completion: completion)
    }
}
