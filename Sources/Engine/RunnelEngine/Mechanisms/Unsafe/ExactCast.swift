/// `value as? Target` for a value whose static type is `Target` itself. Comparing two types is far cheaper than a cast,
/// and specialises to nothing.
@inlinable @inline(__always)
func exactCast<Value, Target>(_ value: Value, to type: Target.Type) -> Target? {
    Value.self == Target.self ? .some(upcast(value, to: type)) : .none
}

extension SubscriptionObject {
    /// The engine's usual subscriptions are such objects already, and any other is boxed.
    @inlinable
    static func holding<S: Subscription>(_ subscription: S) -> SubscriptionObject {
        S.self == StageSubscription.self || S.self == BroadcastSubscription.self
            || S.self == SingleValueSubscription.self
            ? upcast(subscription, to: SubscriptionObject.self) : BoxedSubscription(subscription)
    }
}

/// It is sound because each caller has just seen that `Value` is `Target`, or a subclass of it.
@usableFromInline @_transparent
func upcast<Value, Target>(_ value: Value, to type: Target.Type) -> Target {
    unsafeBitCast(value, to: type)
}
