/// What an object's `@Published` properties hold at one moment.
struct PublishedValues {
    private let values: [Any]

    init(of object: AnyObject) {
        values = StoredProperty.all(of: type(of: object)).filter { $0.type is any PublishedWrapper.Type }
            .compactMap { ($0.value(in: object) as? any PublishedWrapper)?.erasedValue }
    }

    /// An object with no such properties keeps its state where this cannot see, so it may always have changed.
    func mayDiffer(from earlier: PublishedValues) -> Bool {
        values.isEmpty || !values.elementsEqual(earlier.values, by: looksSame)
    }
}

private protocol PublishedWrapper {
    var erasedValue: Any { get }
}

extension Published: PublishedWrapper {
    /// What the property reads as. A new subscriber would hear a value that another thread has yet to store.
    var storedValue: Value { Owner(self).value }

    fileprivate var erasedValue: Any { storedValue }
}

/// The wrapper can be read only through an object that encloses it.
private final class Owner<Value> {
    @Published var value: Value

    init(_ wrapper: Published<Value>) {
        _value = wrapper
    }
}
