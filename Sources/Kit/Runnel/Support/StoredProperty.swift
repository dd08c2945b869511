/// A stored property of a class that holds its value strongly.
///
/// `Mirror` would read every property, so it would trap on an `unowned` one whose object has gone and race with one
/// that a lock guards. This asks the runtime for the properties' types, so that only the wanted ones are read.
struct StoredProperty {
    let type: Any.Type
    private let offset: Int

    static func all(of owner: AnyClass) -> [StoredProperty] {
        (0..<storedPropertyCount(of: owner)).compactMap { index in
            var details = StoredPropertyDetails()
            let type = storedPropertyType(of: owner, at: index, details: &details)
            details.freeName?(details.name)
            return details.isStrong ? Self(type: type, offset: storedPropertyOffset(of: owner, at: index)) : nil
        }
    }

    /// `owner` must be of the class that the property was found in.
    func value(in owner: AnyObject) -> Any {
        func load<Value>(_: Value.Type) -> Any {
            Unmanaged.passUnretained(owner).toOpaque().load(fromByteOffset: offset, as: Value.self)
        }
        return withExtendedLifetime(owner) { _openExistential(type, do: load) }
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
