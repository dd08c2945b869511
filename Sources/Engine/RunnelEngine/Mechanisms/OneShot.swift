import Synchronization

/// The subscription of a publisher that has one value ready: the first request delivers it.
@usableFromInline
final class OneShot: SubscriptionObject {
    private let name: StaticString
    private let isSpent: Atomic<Bool> = Atomic(false)
    @exclusivity(unchecked) private var delivery: Action?

    @usableFromInline
    init(_ name: StaticString, deliver: @escaping () -> Void) {
        self.name = name
        delivery = Action(run: deliver)
    }

    @usableFromInline override var description: String { name.description }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        if demand == .none { trapOnEmptyRequest(to: name) }
        spend()?.run()
    }

    @usableFromInline
    override func cancel() {
        _ = spend()
    }

    private func spend() -> Action? {
        isSpent.exchange(true, ordering: .acquiringAndReleasing) ? nil : delivery.take()
    }
}

extension Subscriber {
    /// Sends `value` and the finish together, once the subscriber has asked.
    @inlinable
    func receiveOnly(_ value: Input, from name: StaticString) {
        receive(
            subscription: OneShot(name) {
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
