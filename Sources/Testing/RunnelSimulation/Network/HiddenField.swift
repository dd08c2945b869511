#if os(Linux)
@_spi(Reflection) import Swift

/// A stored property that another module keeps to itself, found in the runtime's description of `Owner`.
///
/// Memory is only ever read and written as the type that the runtime gives. `Value` is `Any` if that type has no name
/// here. A field that is missing, or has another type, reads as `nil` and ignores writes.
struct HiddenField<Owner, Value>: Sendable {
    private let name: String
    private let place: (offset: Int, type: Any.Type)?

    init(_ name: String) {
        var place: (offset: Int, type: Any.Type)?
        // The low bit says that `Owner` is a class. The next bit says to skip fields of unknown types.
        let options = _EachFieldOptions(rawValue: Owner.self is AnyClass ? 0b11 : 0b10)
        _forEachField(of: Owner.self, options: options) { field, offset, type, _ in
            guard String(cString: field) == name else { return true }
            if type == Value.self || Value.self == Any.self { place = (offset, type) }
            return false
        }
        (self.name, self.place) = (name, place)
    }

    /// The field's full name, if it was not found or if `isUnderstood` is false.
    func nameIfMissing(isUnderstood: @autoclosure () -> Bool = true) -> String? {
        place != nil && isUnderstood() ? nil : "\(Owner.self).\(name)"
    }

    private func read(from base: UnsafeRawPointer) -> Value? {
        guard let (offset, type) = place else { return nil }
        func load<Stored>(_: Stored.Type) -> Value? {
            (base + offset).assumingMemoryBound(to: Stored.self).pointee as? Value
        }
        return _openExistential(type, do: load)
    }

    func value(inStruct owner: Owner) -> Value? {
        withUnsafePointer(to: owner) { read(from: $0) }
    }
}

extension HiddenField where Owner: AnyObject {
    func value(in owner: Owner) -> Value? {
        withExtendedLifetime(owner) { read(from: Unmanaged.passUnretained(owner).toOpaque()) }
    }

    func set(_ value: Value, in owner: Owner) {
        guard let (offset, type) = place else { return }
        func store<Stored>(_: Stored.Type) {
            guard let value = value as? Stored else { return }
            (Unmanaged.passUnretained(owner).toOpaque() + offset).assumingMemoryBound(to: Stored.self).pointee = value
        }
        withExtendedLifetime(owner) { _openExistential(type, do: store) }
    }
}
#endif
