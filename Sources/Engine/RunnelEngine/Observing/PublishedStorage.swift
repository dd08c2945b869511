/// The part of a `@Published` property that does not depend on the type of its value.
@usableFromInline
class AnyPublishedStorage {
    /// Set when the owner's `objectWillChange` is first read. Until then nobody can be listening.
    @usableFromInline final let objectWillChange: OnceReference<ObservableObjectPublisher> = OnceReference()
    /// Holds the subscriptions that `assign(to:)` made.
    private let writers: OnceReference<StageSubscription> = OnceReference()

    @inlinable init() {}

    deinit {
        writers.object?.close()
    }

    @usableFromInline
    final func addWriter() -> UpstreamSlot {
        UpstreamSlot(.child, of: writers.object ?? writers.storeIfNil(StageSubscription("Published")))
    }
}

/// The value of a `@Published` property. Subscribers hold only the broadcaster, so this goes with the owner.
@usableFromInline
final class PublishedStorage<Value>: AnyPublishedStorage {
    @usableFromInline let broadcaster: Broadcaster<Value, Never>

    @inlinable
    init(_ value: Value) {
        broadcaster = Broadcaster()
        broadcaster.latest = .init(value, 0)
        broadcaster.stored = .init(value, 0)
    }

    @inlinable var value: Value { broadcaster.value }

    @inlinable
    func set(_ newValue: Value) {
        objectWillChange.object?.send()
        broadcaster.sendThenStore(newValue)
    }
}
