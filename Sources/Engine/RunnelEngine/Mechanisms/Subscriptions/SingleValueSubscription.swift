import Synchronization

/// The subscription of a publisher that has one value ready. Only its subscriber holds it. The first request or
/// cancel spends it, from whichever thread, and a request delivers the value there.
@usableFromInline
class SingleValueSubscription: SubscriptionObject {
    /// Has the subscriber and the value, or takes them out of a ``LoadedSubscription``, and delivers if that is wanted.
    /// Only the thread that spends the subscription touches it.
    @exclusivity(unchecked) private var unload: (SingleValueSubscription, _ isWanted: Bool) -> Void
    private let name: StaticString
    private let isSpent: Atomic<Bool> = Atomic(false)

    @usableFromInline
    init(_ name: StaticString, unload: @escaping (SingleValueSubscription, Bool) -> Void) {
        self.name = name
        self.unload = unload
    }

    @usableFromInline override var description: String { name.description }

    @usableFromInline
    override func request(_ demand: Subscribers.Demand) {
        if demand == .none { EmptyRequest.traps.check(for: name) }
        spend(isWanted: true)
    }

    @usableFromInline
    override func cancel() {
        spend(isWanted: false)
    }

    private func spend(isWanted: Bool) {
        if isSpent.exchange(true, ordering: .acquiringAndReleasing) { return }
        let unload = unload
        self.unload = { _, _ in }
        unload(self, isWanted)
    }
}

extension Subscriber {
    /// Sends `value` and the finish together, once the subscriber has asked.
    @inlinable
    func receiveOnly(_ value: Input, from name: StaticString) {
        // Specialised code saves an allocation. Any other would spend more than that on looking up types.
        if _isConcrete(Self.self) { return receiveLoaded(value, from: name) }
        receive(subscription: SingleValueSubscription(name) { _, isWanted in if isWanted { receiveLast(value) } })
    }

    @inlinable
    func receiveLast(_ value: Input) {
        _ = receive(value)
        receive(completion: .finished)
    }

    /// Ends a stream that has no values, which needs no demand.
    @inlinable
    func receiveOnly(completion: Subscribers.Completion<Failure>) {
        receive(subscription: Subscriptions.empty)
        receive(completion: completion)
    }
}
