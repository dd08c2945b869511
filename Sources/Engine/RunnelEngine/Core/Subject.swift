/// A publisher whose events come from calls to `send`.
public protocol Subject<Output, Failure>: AnyObject, Publisher {
    /// Sends `value` to the current subscribers.
    func send(_ value: Output)

    /// Ends the stream, for current and future subscribers.
    func send(completion: Subscribers.Completion<Failure>)

    /// Gives the subject an upstream, which it may ask for values.
    func send(subscription: any Subscription)
}

extension Subject where Output == Void {
    /// Sends an empty value to the current subscribers.
    @inlinable
    public func send() {
        send(())
    }
}
