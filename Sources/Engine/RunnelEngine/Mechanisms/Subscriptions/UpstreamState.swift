/// A subscriber's hold on its one subscription. It calls nobody: the owner decides under a lock and acts outside it.
@usableFromInline
enum UpstreamState {
    case waiting
    case active(SubscriptionObject)
    case closed

    var subscription: SubscriptionObject? {
        guard case .active(let subscription) = self else { return nil }
        return subscription
    }

    /// Returns `false` if `subscription` is not wanted, and so must be cancelled.
    @usableFromInline
    mutating func attach(_ subscription: SubscriptionObject) -> Bool {
        guard case .waiting = self else { return false }
        self = .active(subscription)
        return true
    }

    /// Gives up the subscription, if there is one.
    @usableFromInline
    mutating func close() -> SubscriptionObject? {
        guard case .active(let subscription) = exchange(&self, with: .closed) else { return nil }
        return subscription
    }
}
