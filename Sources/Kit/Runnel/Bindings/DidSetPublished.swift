/// Like `@Published`, but `$property` emits after the new value is stored.
///
/// A subscriber can therefore read the property, or anything computed from it, and can set it without the write being
/// lost. Subscribers are never re-entered: if one sets the property, all of them hear the older value first and then
/// the newest. `objectWillChange` still emits before the change, as SwiftUI needs.
///
///     @MainActor final class Cart: ObservableObject {
///         @DidSetPublished var items: [Item] = []
///     }
@MainActor
@propertyWrapper
public final class DidSetPublished<Value> {
    private(set) var value: Value
    /// Runs after a write through the property, before anyone hears of it.
    var beforePublishing: (() -> Void)?

    // Not a CurrentValueSubject: a second reference to the value would make each in-place change copy it.
    private let changes: PassthroughSubject<Value, Never> = PassthroughSubject()
    private let turns: CallbackQueue = CallbackQueue()
    private var isStaged: Bool = false

    /// Makes the storage for a property that starts at `wrappedValue`.
    public init(wrappedValue: Value) {
        value = wrappedValue
    }

    /// Unavailable: only a property of an `ObservableObject` can be wrapped.
    @available(*, unavailable, message: "@DidSetPublished is only available on properties of an ObservableObject")
    public var wrappedValue: Value {
        get { fatalError() }
        set { fatalError() }
    }

    /// Publishes the current value, then each new one, on the main actor. A slow subscriber gets the latest.
    public var projectedValue: AnyPublisher<Value, Never> {
        QueuedPublisher<Value, Never>.onMainActor(keepingNewest: 1) { [self] subscription in
            turns.run { [self] in
                subscription.forwardAll(changes)
                subscription.send(value)
            }
        }
        .eraseToAnyPublisher()
    }

    /// Reads and writes the property on behalf of the object that declares it. The compiler calls this.
    public static subscript<Owner: ObservableObject>(
        _enclosingInstance owner: Owner,
        wrapped _: ReferenceWritableKeyPath<Owner, Value>,
        storage keyPath: ReferenceWritableKeyPath<Owner, DidSetPublished>
    ) -> Value where Owner.ObjectWillChangePublisher == ObservableObjectPublisher {
        get { owner[keyPath: keyPath].value }
        set {
            let storage = owner[keyPath: keyPath]
            owner.objectWillChange.send()
            storage.stage(newValue)
            storage.beforePublishing?()
            storage.publish()
        }
    }

    // Staging several properties and then publishing them lets every subscriber see them change together.

    func stage(_ newValue: Value) {
        // The old value's deinit may read the property, so it must outlive the write.
        withExtendedLifetime(value) { stageInPlace { $0 = newValue } }
    }

    func stageIfChanged(_ newValue: Value) where Value: Equatable {
        if newValue != value { stage(newValue) }
    }

    func stageInPlace(_ change: (inout Value) -> Void) {
        change(&value)
        guard !isStaged else { return }
        isStaged = true
        turns.enqueue(.notice) { [unowned self] in
            isStaged = false
            changes.send(value)
        }
    }

    func publish() {
        turns.drain()
    }

    /// Runs `work` once subscribers have heard what is staged and have returned.
    func afterPublishing(_ work: @escaping () -> Void) {
        turns.run(work)
    }
}
