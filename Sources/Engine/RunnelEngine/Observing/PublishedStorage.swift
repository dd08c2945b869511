/// The part of a `@Published` property that does not depend on the type of its value.
@usableFromInline
class AnyPublishedStorage {
    /// Set when the owner's `objectWillChange` is first read. Until then nobody can be listening.
    final let objectWillChange: OnceReference<ObservableObjectPublisher> = OnceReference()

    @inlinable init() {}

    @usableFromInline
    final func announceChange() {
        objectWillChange.lend { $0.send() }
    }
}

/// The value of a `@Published` property. Subscribers hold only the broadcaster, so this goes with the owner.
@usableFromInline
final class PublishedStorage<Value>: AnyPublishedStorage {
    @usableFromInline let broadcaster: PublishedBroadcaster<Value>
    /// Holds the subscriptions that `assign(to:)` made. The broadcaster's lock guards it.
    @usableFromInline @exclusivity(unchecked) var writers: StageSubscription?

    @inlinable
    init(_ broadcaster: PublishedBroadcaster<Value>) {
        self.broadcaster = broadcaster
    }

    deinit {
        writers?.close()
    }

    @inlinable var value: Value { broadcaster.lock.withLock { broadcaster.stored } }

    @inlinable @inline(never)
    func set(_ newValue: Value) {
        announceChange()
        broadcaster.sendThenStore(newValue)
    }

    @usableFromInline
    func addWriter() -> UpstreamSlot {
        broadcaster.lock.lock()
        let writers = writers ?? StageSubscription("Published")
        self.writers = writers
        broadcaster.lock.unlock()
        return UpstreamSlot(.child, of: writers)
    }
}
