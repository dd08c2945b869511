/// The family of `zip` and `combineLatest`, at any arity: one lane for each upstream, and a closure that reads a tuple
/// from them.
///
/// Upstreams send from any thread, and fill their lanes inside the gate. Every request goes to every upstream, and any
/// failure ends the stream. A subclass decides when there is a tuple, and when the stream has finished.
@usableFromInline
class JoinStage<Output, Failure: Error, Lane: AnyObject>: Stage<Output, Failure> {
    /// The gate guards them.
    @usableFromInline final let lanes: [Lane]
    /// Call it only when every lane has a value.
    @usableFromInline final let makeTuple: () -> Output

    @inlinable
    init(
        _ name: StaticString, _ downstream: some Subscriber<Output, Failure>, lanes: [Lane],
        makeTuple: @escaping () -> Output
    ) {
        self.lanes = lanes
        self.makeTuple = makeTuple
        super.init(name, downstream, emptyRequest: .traps)
    }

    /// Subscribes to one upstream. Both closures run inside the gate.
    @inlinable
    final func join<P: Publisher>(
        _ publisher: P,
        through slot: UpstreamSlot,
        value: @escaping (P.Output) -> Subscribers.Demand,
        finished: @escaping () -> Void
    ) where P.Failure == Failure {
        start()
        subscribe(to: publisher, through: slot) { input in
            slot.share(self.serially { value(input) })
        } completion: { completion in
            if completion.isFailure { self.complete(completion) } else { self.serially(finished) }
        }
    }
}
