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
