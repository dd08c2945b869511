/// Marks the main queue. On Linux, the thread that runs the main queue is not always the process's main thread.
private let mainQueueKey: DispatchSpecificKey<Void> = {
    let key = DispatchSpecificKey<Void>()
    DispatchQueue.main.setSpecific(key: key, value: ())
    return key
}()

/// The queue is asked first, because `isMainThread` makes two system calls.
var isOnMainQueue: Bool { DispatchQueue.getSpecific(key: mainQueueKey) != nil || Thread.isMainThread }

extension NSObject {
    /// Fails the test off the main thread, which Swift 5 lets an app reach with only a warning. Reads of delegates,
    /// `parent`, `layer`, layout guides and lists of constraints are not checked.
    func checkThread(_ member: StaticString = #function) { if !isOnMainQueue { failOffMainThread("\(member)") } }

    /// Returns `value` on the main thread.
    func checked<Value>(_ value: Value, _ member: StaticString = #function) -> Value {
        checkThread(member)
        return value
    }

    fileprivate func failOffMainThread(_ member: String) -> Never {
        fatalError("\(type(of: self)).\(member) was used off the main thread.")
    }
}

/// Stores a property that only the main thread may read or write. Apple has no such type, and it is public only because
/// the properties are.
@propertyWrapper
public struct _MainThread<Value> {
    private var value: Value

    /// Stores the first value.
    public init(wrappedValue: Value) { value = wrappedValue }

    /// A property wrapper must declare this, but the compiler calls the subscript instead.
    @available(*, unavailable, message: "Only a class can have such a property.")
    public var wrappedValue: Value {
        get { value }
        set { value = newValue }
    }

    /// The value, once the thread has been checked.
    public static subscript<Owner: NSObject>(
        _enclosingInstance owner: Owner, wrapped _: KeyPath<Owner, Value>,
        storage storage: ReferenceWritableKeyPath<Owner, Self>
    ) -> Value {
        get {
            check(storage, of: owner)
            return owner[keyPath: storage].value
        }
        set {
            check(storage, of: owner)
            // Freeing the old value may run a `deinit` that uses this property, so it is kept until the change is
            // complete.
            withExtendedLifetime(owner[keyPath: storage]) { owner[keyPath: storage].value = newValue }
        }
    }

    /// Fails off the main thread. The property's name comes from the key path, which prints as `\UIView._tag`.
    private static func check(_ storage: AnyKeyPath, of owner: NSObject) {
        if !isOnMainQueue { owner.failOffMainThread("\(storage)".replacing(#/^.*\._/#, with: "")) }
    }
}
