/// The family of `zip` and `combineLatest`, at any arity: one lane for each upstream, and a closure that reads a tuple
/// from them.
///
/// Upstreams send from any thread, and fill their lanes inside the gate. Every request goes to every upstream, and any
/// failure ends the stream. A subclass decides when there is a tuple, and when the stream has finished.
@usableFromInline
class JoinStage<Output, Failure: Error>: Stage<Output, Failure> {
    /// Call it only when every lane has a value.
    @usableFromInline final let makeTuple: () -> Output

    @inlinable
    init(_ name: StaticString, _ downstream: some Subscriber<Output, Failure>, makeTuple: @escaping () -> Output) {
        self.makeTuple = makeTuple
        super.init(name, downstream, emptyRequest: .traps)
    }

    /// Adds the slot for the next upstream, and starts the stage.
    @inlinable
    final func addInput() -> UpstreamSlot.Key {
        let key = subscription.addSlot(.follower)
        start()
        return key
    }
}

// What the subscriber to each upstream does with its events.
extension JoinStage {
    @inlinable
    final func attach(_ upstream: any Subscription, to key: UpstreamSlot.Key) {
        if let owed = subscription.attach(.holding(upstream), to: key), owed != .none { upstream.request(owed) }
    }

    /// `fillLane` runs inside the gate.
    @inlinable @inline(__always)
    final func receiveValue(from key: UpstreamSlot.Key, fillLane: () -> Subscribers.Demand) -> Subscribers.Demand {
        guard subscription.isRunning(key) else { return .none }
        let extra = serially(fillLane)
        return extra == .none ? .none : subscription.share(extra, from: key)
    }

    /// `finishLane` runs inside the gate.
    @usableFromInline
    final func receive(_ completion: Completion, from key: UpstreamSlot.Key, finishLane: () -> Void) {
        guard subscription.finish(key, hasFailed: completion.isFailure) != nil else { return }
        if completion.isFailure { complete(completion) } else { serially(finishLane) }
    }
}
