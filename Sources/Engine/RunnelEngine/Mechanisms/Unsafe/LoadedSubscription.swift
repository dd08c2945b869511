/// A ``SingleValueSubscription`` and its subscriber and value, in one allocation.
///
/// `Load` is an optional, which is not spelled out because `deinit` would then look up that type. Only the thread
/// that spends the subscription touches it.
@usableFromInline
final class LoadedSubscription<Load>: SingleValueSubscription {
    @usableFromInline @exclusivity(unchecked) var load: Load

    @inlinable
    init(_ name: StaticString, _ load: consuming Load, unload: @escaping (SingleValueSubscription, Bool) -> Void) {
        self.load = load
        super.init(name, unload: unload)
    }
}

extension Subscriber {
    /// The cast is sound because the closure is only ever passed the subscription that holds it.
    @inlinable @inline(__always)
    func receiveLoaded(_ value: Input, from name: StaticString) {
        let subscription = LoadedSubscription<(Self, Input)?>(name, (self, value)) { subscription, isWanted in
            let loaded = knownCast(subscription, to: LoadedSubscription<(Self, Input)?>.self)
            if let (subscriber, value) = exchange(&loaded.load, with: nil), isWanted { subscriber.receiveLast(value) }
        }
        receive(subscription: subscription as SingleValueSubscription)
    }
}
