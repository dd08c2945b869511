#if os(Linux)
/// As `MemoryLayout`, for a type that is known only at run time. It also tells which words of a value are references.
final class ValueLayout {
    let size: Int
    let stride: Int
    let alignment: Int
    /// Whether it keeps nothing alive, as a number, an `ObjectIdentifier` or an `unowned` reference does not.
    let isPlain: Bool

    private let metadata: UnsafePointer<UInt>?
    private lazy var parts: [StoredProperty] = metadata.map(StoredProperty.all(inValue:)) ?? []
    /// For an existential, the layout of each type that it was found to hold.
    private var contents: [UInt: ValueLayout] = [:]

    init(words: Int, isPlain: Bool = false) {
        (size, stride, alignment, self.isPlain, metadata) = (8 * words, 8 * words, 8, isPlain, nil)
    }

    init(ofType type: UInt) {
        metadata = UnsafePointer(bitPattern: type)
        // A function with C's block convention is one reference. Linux's runtime never sets its value witnesses.
        let isBlock = metadata.map { $0[0] == 0x302 && $0[1] >> 16 & 0xFF == 1 } ?? false
        let witnesses = (isBlock ? nil : Witnesses(ofType: type)) ?? Witnesses()
        (size, stride, alignment, isPlain) = (witnesses.size, witnesses.stride, witnesses.alignment, witnesses.isPlain)
    }

    /// Whether `words[index]` may be a strong reference, in a value that begins at `words[start]`.
    ///
    /// An enum or an existential has room for more than it holds, and that room keeps whatever bytes were there.
    func mayOwn(_ index: Int, of words: [UInt], from start: Int) -> Bool {
        guard !isPlain, fills(index - start), 8 * start + size <= 8 * words.count else { return false }
        guard let metadata else { return true }
        switch metadata[0] {
        case 0x201, 0x202:
            // An enum's twelfth witness finds its case. It reads only the value's own bytes.
            let findCase = UnsafeRawPointer(metadata - 1).load(as: UnsafePointer<CaseFinder>.self)[11]
            let tag = Int(words.withUnsafeBufferPointer { findCase($0.baseAddress! + start, metadata) })
            return (tag < parts.count ? parts[tag].layout : nil)?.mayOwn(index, of: words, from: start) ?? true
        // These are `any P` and `any P<T>`, unless the protocol is only for classes. The type follows three words.
        case 0x303 where size >= 32 && metadata[1] & 1 << 31 != 0,
            0x307 where Memory.read(1, at: metadata[1]) == [0 as UInt8]:
            return content(ofType: words[start + 3] & Heap.addressBits).mayOwn(index, of: words, from: start)
        default:
            return parts.mayOwn(index, of: words, from: start)
        }
    }

    /// The rest of a word that a value only begins is whatever was there before.
    func fills(_ word: Int) -> Bool { word < size / 8 }

    private func content(ofType type: UInt) -> ValueLayout {
        let layout = contents[type] ?? Self.layoutInExistential(ofType: type)
        contents[type] = layout
        return layout
    }

    /// `type` is a word of the heap, so the runtime is given it only if it has the descriptor of a struct or an enum.
    private static func layoutInExistential(ofType type: UInt) -> ValueLayout {
        guard let witnesses = Witnesses(ofType: type) else { return ValueLayout(words: 0) }
        guard !witnesses.isBoxed, 0...24 ~= witnesses.size else { return ValueLayout(words: 1) }
        let words: [UInt] = Memory.read(2, at: type)
        let isDescribed = !words.isEmpty && 0x200...0x202 ~= words[0] && LoadedImage(holding: words[1]) != nil
        return isDescribed
            ? ValueLayout(ofType: type) : ValueLayout(words: witnesses.size / 8, isPlain: witnesses.isPlain)
    }
}

private typealias CaseFinder = @convention(c) (UnsafeRawPointer, UnsafeRawPointer) -> UInt32

/// The numbers in a type's table of value witnesses.
private struct Witnesses {
    var size: Int = 8
    var stride: Int = 8
    var alignment: Int = 8
    var isPlain: Bool = false
    /// Whether an existential keeps a value of the type in a box.
    var isBoxed: Bool = false
}

extension Witnesses {
    /// `type` may be any word.
    init?(ofType type: UInt) {
        guard let table = (Memory.read(1, at: type &- 8) as [UInt]).first else { return nil }
        let words: [Int] = Memory.read(3, at: table &+ 64)
        guard !words.isEmpty else { return nil }
        self.init(
            size: words[0], stride: words[1], alignment: (words[2] & 0xFF) + 1, isPlain: words[2] & 0x1_0000 == 0,
            isBoxed: words[2] & 0x2_0000 != 0)
    }
}
#endif
