import Synchronization

/// The subscription of a publisher that has one value ready: the first request delivers it.
@usableFromInline
final class OneShot: SubscriptionObject {
    private let name: StaticString
    private let isSpent: Atomic<Bool> = Atomic(false)
    @exclusivity(unchecked) private var deliver: (() -> Void)?

    @usableFromInline
    init(_ name: StaticString, deliver: @escaping () -> Void) {
        self.name = name
        self.deliver = deliver
    }

    @usableFromInline override var description: String { name.description }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        if demand == .none { trapOnEmptyRequest(to: name) }
        spend()?()
    }

    @usableFromInline
    override func cancel() {
        _ = spend()
    }

    private func spend() -> (() -> Void)? {
        guard !isSpent.exchange(true, ordering: .acquiringAndReleasing) else { return nil }
        defer { deliver = nil }
        return deliver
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
