/// One subscriber's connection to a publisher. Dropping it does not cancel it.
public protocol Subscription: Cancellable, CustomCombineIdentifierConvertible {
    /// Adds `demand` to the number of values that the publisher may send.
    func request(_ demand: Subscribers.Demand)
}

/// The built-in subscriptions.
public enum Subscriptions {
    /// A subscription that ignores requests and cancels, for a publisher that has no values to send.
    public static var empty: any Subscription { EmptySubscription() }
}

private struct EmptySubscription: Subscription, CustomStringConvertible {
    nonisolated(unsafe) private static let identifier: CombineIdentifier = CombineIdentifier()

    var combineIdentifier: CombineIdentifier { Self.identifier }
    var description: String { "Empty" }

    func request(_ demand: Subscribers.Demand) {}
    func cancel() {}
}
