import Synchronization

/// The subscription of a publisher that has one value ready. Only its subscriber holds it. The first request or
/// cancel spends it, from whichever thread, and a request delivers the value there.
@usableFromInline
final class SingleValueSubscription: SubscriptionObject {
    private let name: StaticString
    private let isSpent: Atomic<Bool> = Atomic(false)
    private var delivery: StoredClosure?

    @usableFromInline
    init(_ name: StaticString, deliver: @escaping () -> Void) {
        self.name = name
        delivery = StoredClosure(run: deliver)
    }

    @usableFromInline override var description: String { name.description }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        EmptyRequest.traps.check(demand, to: name)
        spend()?.run()
    }

    @usableFromInline
    override func cancel() {
        _ = spend()
    }

    private func spend() -> StoredClosure? {
        isSpent.exchange(true, ordering: .acquiringAndReleasing) ? nil : delivery.take()
    }
}

extension Subscriber {
    /// Sends `value` and the finish together, once the subscriber has asked.
    @inlinable
    func receiveOnly(_ value: Input, from name: StaticString) {
        receive(
            subscription: SingleValueSubscription(name) {
                _ = receive(value)
                receive(completion: .finished)
            })
    }

    /// Ends a stream that has no values, which needs no demand.
    @inlinable
    func receiveOnly(completion: Subscribers.Completion<Failure>) {
        receive(subscription: Subscriptions.empty)
        receive(completion: completion)
    }
}
