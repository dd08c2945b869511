/// State that closures share, for events that already come one at a time: from a single upstream, or through a gate.
///
/// A captured `var` would do the same, but pays for an exclusivity check on every access.
@usableFromInline
final class Cell<Value> {
    @usableFromInline @exclusivity(unchecked) var value: Value

    @inlinable
    init(_ value: Value) {
        self.value = value
    }

    /// Stores `newValue` before the old value is released, because that `deinit` may send again.
    @inlinable
    func set(_ newValue: Value) {
        letGo(exchange(&value, with: newValue))
    }
}
