/// What a ``Joiner`` knows of one upstream, whatever the type of its values. The joiner's gate guards it.
@usableFromInline
class AnyLane {
    /// How many values have arrived towards the next tuple.
    @usableFromInline @exclusivity(unchecked) final var count: Int = 0
    @usableFromInline @exclusivity(unchecked) final var isFinished: Bool = false
    @usableFromInline @exclusivity(unchecked) final var inlet: Inlet.Key?

    @inlinable init() {}
}

/// Keeps every value until a tuple takes it.
@usableFromInline
final class QueueLane<Value>: AnyLane {
    @usableFromInline @exclusivity(unchecked) var queue: Queue<Value> = Queue()

    @inlinable override init() {}

    @inlinable
    func append(_ value: Value) {
        queue.append(value)
        count += 1
    }

    /// The joiner asks only when every lane has a value.
    @inlinable
    func next() -> Value {
        count -= 1
        return queue.popFirst()!
    }
}

/// Keeps only the newest value.
@usableFromInline
final class LatestLane<Value>: AnyLane {
    @usableFromInline @exclusivity(unchecked) var value: Value?

    @inlinable override init() {}

    /// The joiner asks only when every lane has a value.
    @inlinable
    func next() -> Value {
        value!
    }
}
