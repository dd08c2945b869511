import RunnelEngine

/// A property that is kept in `UserDefaults`. Setting it signals the `ObservableObject` that it belongs to.
@propertyWrapper
public struct AppStorage<Value> {
    private let read: () -> Value
    private let write: (Value) -> Void

    /// `stored` turns a value into a property list, or into nil to remove it, and `restored` turns it back.
    private init(
        _ key: String, _ store: UserDefaults?, or fallback: Value, stored: @escaping (Value) -> Any? = { $0 },
        restored: @escaping (UserDefaults, String) -> Value?
    ) {
        let store = store ?? .standard
        read = { store.object(forKey: key) == nil ? fallback : restored(store, key) ?? fallback }
        write = { value in
            switch stored(value) {
            case let url as URL: store.set(url, forKey: key)
            case let object: store.set(object, forKey: key)
            }
        }
    }

    /// What is stored, or else the initial value.
    public var wrappedValue: Value {
        get { read() }
        nonmutating set { write(newValue) }
    }

    /// A binding to the stored value.
    public var projectedValue: Binding<Value> { Binding(get: read, set: write) }

    // swift-format-ignore: AlwaysUseLowerCamelCase
    /// The compiler calls this for a property of a class, so the owner's `objectWillChange` can be sent before a
    /// change.
    public static subscript<Owner: AnyObject>(
        _enclosingInstance owner: Owner, wrapped wrappedKeyPath: ReferenceWritableKeyPath<Owner, Value>,
        storage storageKeyPath: ReferenceWritableKeyPath<Owner, Self>
    ) -> Value {
        get { owner[keyPath: storageKeyPath].wrappedValue }
        set {
            if let object = owner as? any ObservableObject { announceChange(of: object) }
            owner[keyPath: storageKeyPath].wrappedValue = newValue
        }
    }
}

extension AppStorage: @unchecked Sendable where Value: Sendable {}

private func announceChange(of object: some ObservableObject) {
    (object.objectWillChange as? ObservableObjectPublisher)?.send()
}

// Apple's `AppStorage` takes these types and no others.
extension AppStorage {
    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == Bool {
        self.init(key, store, or: wrappedValue, restored: { $0.bool(forKey: $1) })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == Bool? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.bool(forKey: $1) })
    }

    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == Int {
        self.init(key, store, or: wrappedValue, restored: { $0.integer(forKey: $1) })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == Int? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.integer(forKey: $1) })
    }

    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == Double {
        self.init(key, store, or: wrappedValue, restored: { $0.double(forKey: $1) })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == Double? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.double(forKey: $1) })
    }

    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == String {
        self.init(key, store, or: wrappedValue, restored: { $0.string(forKey: $1) })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == String? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.string(forKey: $1) })
    }

    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == Data {
        self.init(key, store, or: wrappedValue, restored: { $0.data(forKey: $1) })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == Data? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.data(forKey: $1) })
    }

    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == Date {
        self.init(key, store, or: wrappedValue, restored: { $0.object(forKey: $1) as? Date })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == Date? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.object(forKey: $1) as? Date })
    }

    /// Keeps a value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil) where Value == URL {
        self.init(key, store, or: wrappedValue, restored: { $0.url(forKey: $1) })
    }

    /// Keeps a value, or none, under `key`.
    public init(_ key: String, store: UserDefaults? = nil) where Value == URL? {
        self.init(key, store, or: nil, stored: { $0.map { $0 } }, restored: { $0.url(forKey: $1) })
    }

    /// Keeps a raw value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
    where Value: RawRepresentable, Value.RawValue == Int {
        self.init(
            key, store, or: wrappedValue, stored: { $0.rawValue }, restored: { Value(rawValue: $0.integer(forKey: $1)) }
        )
    }

    /// Keeps a raw value, or none, under `key`.
    public init<R: RawRepresentable>(_ key: String, store: UserDefaults? = nil) where Value == R?, R.RawValue == Int {
        self.init(key, store, or: nil, stored: { $0?.rawValue }, restored: { R(rawValue: $0.integer(forKey: $1)) })
    }

    /// Keeps a raw value under `key`.
    public init(wrappedValue: Value, _ key: String, store: UserDefaults? = nil)
    where Value: RawRepresentable, Value.RawValue == String {
        self.init(
            key, store, or: wrappedValue, stored: { $0.rawValue },
            restored: { $0.string(forKey: $1).flatMap(Value.init) })
    }

    /// Keeps a raw value, or none, under `key`.
    public init<R: RawRepresentable>(_ key: String, store: UserDefaults? = nil)
    where Value == R?, R.RawValue == String {
        self.init(key, store, or: nil, stored: { $0?.rawValue }, restored: { $0.string(forKey: $1).flatMap(R.init) })
    }
}
