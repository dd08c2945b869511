#if os(Linux)
/// A stored property, an element of a tuple, an enum's payload or a capture.
///
/// These come from the records that `Mirror` reads. `Mirror` does not say where a property is or whether it is strong,
/// and it crashes on some types.
struct StoredProperty {
    var name: String = ""
    let offset: Int
    /// This is `nil` if the runtime cannot be asked for the property's type.
    let layout: ValueLayout?

    /// The properties of a class, with the inherited ones first, or `nil` if it was built without reflection.
    static func all(inClass metadata: UnsafePointer<UInt>) -> [StoredProperty]? {
        // A class's metadata has its superclass in word 1, and its descriptor in word 5.
        let classes = sequence(first: metadata) { UnsafePointer(bitPattern: $0[1]) }.reversed()
        let tables = classes.map { records(ofDescriptor: $0[5]) }
        guard tables.last != .some(nil) else { return nil }
        return properties(of: metadata, records: tables.flatMap { $0 ?? [] })
    }

    /// The parts of a struct or a tuple, or the payload of each case of an enum.
    static func all(inValue metadata: UnsafePointer<UInt>) -> [StoredProperty] {
        switch metadata[0] {
        case 0x200:
            return properties(of: metadata, records: records(ofDescriptor: metadata[1]) ?? [])
        case 0x201, 0x202:
            guard canLookUpTypes(in: metadata) else { return [] }
            return (records(ofDescriptor: metadata[1]) ?? []).map { record in
                let typeName = MangledName(pointedAtFrom: record + 4)
                let isIndirect = (Memory.read(1, at: record) as [UInt8]).contains { $0 & 1 != 0 }
                let evident = typeName.isEmpty ? ValueLayout(words: 0) : isIndirect ? ValueLayout(words: 1) : nil
                return StoredProperty(offset: 0, layout: evident ?? typeName.lookUp(in: metadata))
            }
        case 0x301:
            return (0..<Int(metadata[1])).map {
                StoredProperty(offset: propertyOffset(metadata, $0), layout: ValueLayout(ofType: metadata[3 + 2 * $0]))
            }
        default:
            return []
        }
    }

    private static func properties(of metadata: UnsafePointer<UInt>, records: [UInt]) -> [StoredProperty] {
        let canLookUpTypes = canLookUpTypes(in: metadata)
        return records.enumerated().map { index, record in
            // A record is its flags, and relative pointers to its type and its name.
            let typeName = MangledName(pointedAtFrom: record + 4)
            let name = Memory.relativePointer(at: record + 8).flatMap(UnsafePointer<CChar>.init(bitPattern:))
            var unusedFacts: [UInt] = [0, 0, 0]
            let type = canLookUpTypes && typeName.isSafeToLookUp ? propertyType(metadata, index, &unusedFacts) : nil
            return StoredProperty(
                name: name.map { String(cString: $0) } ?? "", offset: propertyOffset(metadata, index),
                layout: typeName.layout(given: type.map(ValueLayout.init(ofType:))))
        }
    }

    /// A C block crashes the runtime as a generic argument too, and a record does not show that.
    private static func canLookUpTypes(in metadata: UnsafePointer<UInt>) -> Bool {
        !_typeName(unsafeBitCast(metadata, to: Any.Type.self)).contains("@convention(block)")
    }

    /// A descriptor points to a table of records, unless it was built without reflection. The table counts them.
    private static func records(ofDescriptor descriptor: UInt) -> [UInt]? {
        guard let table = Memory.relativePointer(at: descriptor + 16),
            let count = (Memory.read(1, at: table + 12) as [UInt32]).first
        else { return nil }
        return (0..<UInt(count)).map { table + 16 + 12 * $0 }
    }
}

extension [StoredProperty] {
    /// The property that has the first byte of a word, if its size is known.
    func covering(_ word: Int) -> (start: Int, layout: ValueLayout)? {
        for property in self where property.offset <= 8 * word {
            if let layout = property.layout, 8 * word < property.offset + layout.size {
                return (property.offset / 8, layout)
            }
        }
        return nil
    }

    /// Whether `words[index]` may be a strong reference, where the offsets count from `words[start]`.
    func mayOwn(_ index: Int, of words: [UInt], from start: Int = 0) -> Bool {
        covering(index - start).map { $0.layout.mayOwn(index, of: words, from: start + $0.start) } ?? true
    }
}

private let propertyOffset: @convention(c) (UnsafeRawPointer, Int) -> Int =
    systemFunction("swift_reflectionMirror_recursiveChildOffset")
private let propertyType: @convention(c) (UnsafeRawPointer, Int, UnsafeMutableRawPointer) -> UInt =
    systemFunction("swift_reflectionMirror_recursiveChildMetadata")
#endif
