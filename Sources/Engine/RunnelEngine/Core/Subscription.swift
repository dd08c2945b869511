/// One subscriber's connection to a publisher. Dropping it does not cancel it.
public protocol Subscription: Cancellable, CustomCombineIdentifierConvertible {
    /// Adds `demand` to the number of values that the publisher may send.
    func request(_ demand: Subscribers.Demand)
}

/// The built-in subscriptions.
public enum Subscriptions {
    /// A subscription that ignores requests and cancels, for a publisher that has no values to send.
    public static var empty: any Subscription { SubscriptionObject.empty }
}
