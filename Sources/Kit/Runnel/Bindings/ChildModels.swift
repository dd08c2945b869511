/// Finds the `ObservableObject`s that a model owns, which is how a binding hears of a change along `\.child.text`: a
/// key path cannot be taken apart.
///
/// `Mirror` would read every property, so it would trap on an `unowned` one whose object has gone and race with one
/// that a lock guards. This asks the runtime for the properties' types, and reads only strong references to models.
@MainActor
enum ChildModels {
    typealias Models = [ObjectIdentifier: any ObservableObject]
    private typealias Reader = (UnsafeRawPointer) -> (any ObservableObject)?

    private static var readersByType: [ObjectIdentifier: [Reader]] = [:]

    /// The models that `root` owns, directly or not.
    static func descendants(of root: any ObservableObject) -> Models {
        var (family, unvisited) = (Models(), [root])
        while let model = unvisited.popLast() {
            guard family.updateValue(model, forKey: ObjectIdentifier(model)) == nil else { continue }
            let address = Unmanaged<AnyObject>.passUnretained(model).toOpaque()
            unvisited += readers(for: type(of: model)).compactMap { $0(address) }
        }
        family[ObjectIdentifier(root)] = nil
        return family
    }

    private static func readers(for type: Any.Type) -> [Reader] {
        if let known = readersByType[ObjectIdentifier(type)] { return known }
        let readers = (0..<storedPropertyCount(of: type)).compactMap { index -> Reader? in
            var details = StoredPropertyDetails()
            let propertyType = storedPropertyType(of: type, at: index, details: &details)
            details.freeName?(details.name)
            guard details.isStrong, holdsModel(propertyType) else { return nil }
            return reader(of: propertyType, at: storedPropertyOffset(of: type, at: index))
        }
        readersByType[ObjectIdentifier(type)] = readers
        return readers
    }

    /// The reader must be given a living instance of the class that has a strong `Property` at `offset`.
    private static func reader<Property>(of _: Property.Type, at offset: Int) -> Reader {
        { model(in: $0.load(fromByteOffset: offset, as: Property.self)) }
    }

    private static func holdsModel(_ type: Any.Type) -> Bool {
        guard let wrapper = type as? any ValueWrapper.Type else { return type is any ObservableObject.Type }
        return holdsModel(wrapper.valueType)
    }

    private static func model(in property: Any) -> (any ObservableObject)? {
        guard let wrapper = property as? any ValueWrapper else { return property as? any ObservableObject }
        return wrapper.currentValue.flatMap(model(in:))
    }
}

/// Something through which a property may hold a model.
@MainActor
private protocol ValueWrapper {
    static var valueType: Any.Type { get }
    var currentValue: Any? { get }
}

extension Optional: ValueWrapper {
    fileprivate static var valueType: Any.Type { Wrapped.self }
    fileprivate var currentValue: Any? { map { $0 } }
}

extension DidSetPublished: ValueWrapper {
    fileprivate static var valueType: Any.Type { Value.self }
    fileprivate var currentValue: Any? { value }
}

extension Published: ValueWrapper {
    fileprivate static var valueType: Any.Type { Value.self }
    fileprivate var currentValue: Any? { latest.map { $0 } }

    /// The wrapper shows its value only to its owner and to a new subscriber.
    private nonisolated var latest: Value? {
        var wrapper = self
        let latest = Locked<Value?>(nil)
        _ = wrapper.projectedValue.first().sink { value in latest.withLock { $0 = value } }
        return latest.withLock { $0 }
    }
}

// The entry points of the Swift runtime behind the standard library's `_forEachField`, which is not public, and which
// does not say whether a reference is strong.

/// Laid out as the runtime's `_FieldReflectionMetadata`.
private struct StoredPropertyDetails {
    var name: UnsafePointer<CChar>?
    var freeName: (@convention(c) (UnsafePointer<CChar>?) -> Void)?
    var isStrong: Bool = false
    var isVariable: Bool = false
}

@_silgen_name("swift_reflectionMirror_recursiveCount")
private func storedPropertyCount(of type: Any.Type) -> Int

@_silgen_name("swift_reflectionMirror_recursiveChildMetadata")
private func storedPropertyType(
    of type: Any.Type, at index: Int, details: UnsafeMutablePointer<StoredPropertyDetails>
) -> Any.Type

@_silgen_name("swift_reflectionMirror_recursiveChildOffset")
private func storedPropertyOffset(of type: Any.Type, at index: Int) -> Int
