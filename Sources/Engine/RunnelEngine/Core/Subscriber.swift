/// Receives a subscription, then as many values as it asks for, then at most one completion.
public protocol Subscriber<Input, Failure>: CustomCombineIdentifierConvertible {
    /// The values that it receives.
    associatedtype Input

    /// The error that it may receive, or `Never`.
    associatedtype Failure: Error

    /// Receives the subscription through which to ask for values, or to cancel.
    func receive(subscription: any Subscription)

    /// Receives a value, and returns how many to add to those already asked for.
    func receive(_ input: Input) -> Subscribers.Demand

    /// Learns that the publisher has finished or failed.
    func receive(completion: Subscribers.Completion<Failure>)
}

extension Subscriber where Input == Void {
    /// Receives an empty value, and returns how many to add to those already asked for.
    @inlinable
    public func receive() -> Subscribers.Demand {
        receive(())
    }
}

/// The built-in subscribers, and the types that all subscribers use.
public enum Subscribers {}
