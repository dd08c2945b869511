#if os(Linux)
import Dispatch

/// What the Swift runtime says about a class whose instances are on the ``Heap``.
final class HeapClass {
    enum Contents { case properties, array, dictionary, set, coreFoundation, noReferences }

    /// Some words of an instance, and whether the one at an index may be a strong reference.
    typealias Region = (words: Range<Int>, mayOwn: (Int) -> Bool)

    /// The address of the table of value witnesses that every class shares, which tells a class's metadata from other
    /// memory.
    static let valueWitnesses: UInt = unsafeBitCast(HeapClass.self as Any.Type, to: UnsafePointer<UInt>.self)[-1]

    let type: Any.Type
    let isUsers: Bool
    let contents: Contents
    /// How many bytes of an instance are known to be in use. A buffer's elements come after them.
    let knownSize: Int
    private let instanceSize: Int
    private let properties: [StoredProperty]
    /// An array's or a set's element, or a dictionary's key and value.
    private let elements: [ValueLayout]

    init(_ type: Any.Type) {
        let (name, metadata) = (_typeName(type), unsafeBitCast(type, to: UnsafePointer<UInt>.self))
        self.type = type
        isUsers = ModuleOwner(ofModule: name.prefix { $0 != "." }) == .user
        let contents = Self.contents(ofClassNamed: name)
        let count = contents == .dictionary ? 2 : contents == .array || contents == .set ? 1 : 0
        elements = (0..<count).map { ValueLayout(ofType: Self.genericArgument($0, of: metadata)) }
        self.contents = count > 0 && elements.allSatisfy(\.isPlain) ? .noReferences : contents
        instanceSize = Int(UInt32(truncatingIfNeeded: metadata[3]))
        let found = contents == .properties ? StoredProperty.all(inClass: metadata) : []
        properties = found ?? []
        knownSize = contents != .properties ? .max : found == nil && isUsers ? 0 : instanceSize
    }

    var wrapsC: Bool { contents == .coreFoundation || type is DispatchObject.Type }

    /// The class's name, with no module and no generic arguments.
    var name: String { String(_typeName(type, qualified: false).prefix { $0 != "<" }) }

    /// Such as `Inbox.onChange`, without what a macro, a wrapper or `lazy` adds.
    func name(ofPropertyAt offset: Int) -> String {
        // A property that takes no room may have the offset 0.
        guard offset < knownSize, let property = properties.last(where: { $0.offset > 0 && $0.offset <= offset })
        else { return name }
        return name + "." + property.name.trimmingPrefix("$__lazy_storage_$").trimmingPrefix("_")
    }

    func regions(in words: [UInt], at address: UInt) -> [Region] {
        switch contents {
        case .array:
            // Its count and its capacity come before its elements.
            guard words.count > 4 else { return [] }
            return [Self.region(of: elements[0], 0..<min(Int(clamping: words[2]), words.count), in: words, from: 4)]
        case .dictionary, .set:
            return bucketsInUse(words, at: address)
        case .properties:
            // Much more than the instance needs is a buffer's elements. A little more is the allocator's rounding.
            let end = words.count * 8 < instanceSize + 32 ? (instanceSize + 7) / 8 : words.count
            return [(2..<max(end, 2), { self.mayOwn($0, of: words) })]
        case .coreFoundation:
            return [(words.indices, { _ in true })]
        case .noReferences:
            return []
        }
    }

    private func mayOwn(_ index: Int, of words: [UInt]) -> Bool {
        if isUsers { return properties.mayOwn(index, of: words) }
        // A library may own an object by a plain pointer, as a `Timer` and an `OperationQueue` do.
        return properties.covering(index).map { $0.layout.fills(index - $0.start) } ?? true
    }

    /// A table has its scale in word 4, and from word 6 the addresses of its keys and values, and a bit for each bucket.
    private func bucketsInUse(_ words: [UInt], at address: UInt) -> [Region] {
        let bitmap = contents == .set ? 7 : 8
        guard words.count > bitmap, words[4] & 0xFF < 32 else { return [] }
        let count = 1 << Int(words[4] & 0xFF)
        let starts = words[6..<bitmap].map { Int(min(($0 &- address) / 8, UInt(words.count))) }
        guard bitmap + count / 64 < words.count else { return [] }
        let used = (0..<count).filter { words[bitmap + $0 / 64] >> ($0 % 64) & 1 != 0 }
        return zip(elements, starts).flatMap { element, start in
            used.map { Self.region(of: element, $0..<$0 + 1, in: words, from: start) }
        }
    }

    /// The words of the elements at `positions`, where the one at position 0 begins at `words[start]`.
    private static func region(of element: ValueLayout, _ positions: Range<Int>, in words: [UInt], from start: Int)
        -> Region
    {
        let stride = element.isPlain ? 0 : element.stride / 8
        let range = start + positions.lowerBound * stride..<start + positions.upperBound * stride
        return (range, { element.mayOwn($0, of: words, from: $0 - ($0 - start) % stride) })
    }

    private static func genericArgument(_ index: Int, of metadata: UnsafeRawPointer) -> UInt {
        // A class's descriptor says how long its metadata is, and how much of that is its own. Its own part begins with
        // the generic arguments.
        let descriptor = metadata.load(fromByteOffset: 40, as: UnsafePointer<UInt32>.self)
        return metadata.load(fromByteOffset: 8 * (Int(descriptor[7] - descriptor[8]) + index), as: UInt.self)
    }

    private static func contents(ofClassNamed name: String) -> Contents {
        // A search's own notes are full of addresses, and may be where a stale word points.
        let plain = ["RunnelTesting.Heap", "RunnelTesting.LeakReport", "Swift.__StringStorage"]
        // Swift Testing keeps a great deal, and nothing that a test has made.
        if plain.contains(where: name.contains) || ["<Testing.", " Testing."].contains(where: (" " + name).contains) {
            return .noReferences
        }
        if name.contains("_NSCF") { return .coreFoundation }
        if name.hasPrefix("Swift._ContiguousArrayStorage") { return .array }
        if name.hasPrefix("Swift._DictionaryStorage") { return .dictionary }
        return name.hasPrefix("Swift._SetStorage") ? .set : .properties
    }
}
#endif
