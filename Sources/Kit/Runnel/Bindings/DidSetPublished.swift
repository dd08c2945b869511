/// Like `@Published`, but `$property` emits after the new value is stored.
///
/// A subscriber can therefore read the property, or anything computed from it, and can set it without the write being
/// lost. Subscribers are never re-entered: if one sets the property, all of them hear the older value first and then
/// the newest. Any class may have such a property. In an `ObservableObject`, `objectWillChange` still emits before the
/// change, as SwiftUI needs.
///
///     @MainActor final class Cart: ObservableObject {
///         @DidSetPublished var items: [Item] = []
///     }
@MainActor
@propertyWrapper
public final class DidSetPublished<Value> {
    @usableFromInline package var value: Value {
        progress?.noteRead()
        return current
    }
    /// Tells Observation of reads and writes. A state type's runner sets it.
    var progress: PublishedProperty?
    /// A state type's runner puts its own queue here.
    lazy var callbacks: CallbackQueue = CallbackQueue()
    /// If set, it is given each write in place of the storage. A state type uses it to pass the write to its machine.
    package var writeHandler: ((Value) -> Void)?
    /// Gives the value in place of the one that is stored, where making the value at each write would cost too much.
    var readHandler: (() -> Value)?

    private var stored: Value
    private var version: Int = 0
    // Not a CurrentValueSubject: it would keep an old value, and with it the pager's spare array.
    // It is made for the first subscriber, since most properties never have one.
    private var changes: PassthroughSubject<Versioned<Value>, Never>?
    private var isNoticeQueued: Bool = false

    private var current: Value {
        if let readHandler { readHandler() } else { stored }
    }

    /// Makes the storage for a property that starts at `wrappedValue`.
    public init(wrappedValue: Value) {
        stored = wrappedValue
    }

    /// Unavailable: only a property of a class can be wrapped.
    @available(*, unavailable, message: "@DidSetPublished is only available on properties of classes")
    public var wrappedValue: Value {
        get { fatalError() }
        set { fatalError() }
    }

    /// Publishes the current value, then each new one, on the main actor. A slow subscriber gets the latest.
    public var projectedValue: AnyPublisher<Value, Never> {
        QueuedPublisher<Value, Never>.onMainActor(keepingNewest: 1) { [self] subscription in
            callbacks.runNow {
                let changes = changes ?? PassthroughSubject()
                self.changes = changes
                // A notice of the current value may still be queued.
                subscription.forwardAll(changes.newer(than: version))
                subscription.send(current)
            }
        }
        .eraseToAnyPublisher()
    }

    /// Reads and writes the property on behalf of the object that declares it. The compiler calls this.
    ///
    /// Inlining lets it drop the key paths, which a generic class would otherwise build at every access.
    @inlinable
    public static subscript<Owner: AnyObject>(
        _enclosingInstance owner: Owner,
        wrapped _: ReferenceWritableKeyPath<Owner, Value>,
        storage keyPath: ReferenceWritableKeyPath<Owner, DidSetPublished>
    ) -> Value {
        @inline(__always) get { owner[keyPath: keyPath].value }
        @inline(__always) set { owner[keyPath: keyPath].write(newValue, in: owner) }
    }

    @usableFromInline
    func write(_ newValue: Value, in owner: AnyObject) {
        if let writeHandler { return writeHandler(newValue) }
        (owner as? any ObservableObject)?.announceChange()
        store(newValue)
        callbacks.drain()
    }

    /// Stores the value and queues the notice, so that several properties can change before anyone hears of one.
    func store(_ newValue: Value) {
        // The old value's deinit may read the property, so it must outlive the write.
        withExtendedLifetime(exchange(&stored, with: newValue), didStore)
    }

    func didStore() {
        version += 1
        guard changes != nil, !exchange(&isNoticeQueued, with: true) else { return }
        callbacks.enqueue(.notice) { [weak self] in
            guard let self else { return }
            isNoticeQueued = false
            changes?.send(Versioned(current, version: version))
        }
    }
}

extension ObservableObject {
    fileprivate func announceChange() {
        (objectWillChange as? ObservableObjectPublisher)?.send()
    }
}
