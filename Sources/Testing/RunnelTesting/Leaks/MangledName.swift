#if os(Linux)
/// The name of a type, as the compiler records it for a stored property or a capture.
struct MangledName {
    private let address: UInt
    private var length: Int = 0
    /// The name without the bytes of its references to other types, which could be mistaken for letters.
    private var letters: [UInt8] = []

    init(pointedAtFrom place: UInt) {
        address = Memory.relativePointer(at: place) ?? 0
        let bytes: [UInt8] = Memory.read(512, at: address)
        while length < bytes.count, bytes[length] != 0 {
            letters.append(bytes[length])
            // A low byte opens a reference of four more, which may be zero.
            length += bytes[length] < 0x18 ? 5 : 1
        }
    }

    var isEmpty: Bool { length == 0 }
    var isUnowned: Bool { ends(in: "Xo", "Xu") }

    /// Linux's runtime has no layout for a C block, so looking up an optional or a tuple of one crashes it.
    var isSafeToLookUp: Bool { !isEmpty && !contains("XB", "XzB") }

    /// The layout of a captured value of this type, or `nil` if it is not known.
    var layoutOfCapture: ValueLayout? {
        // The runtime cannot look up a function as the compiler lowers it, or the box of a variable.
        if ends(in: "Xx", "XX") { return ValueLayout(words: 1) }
        if ends(in: "_", "_Sg"), contains("Ieg", "IeAg", "Iseg") { return ValueLayout(words: 2) }
        // Each way to mention a generic parameter has an x, a q or a Q. With no argument for it, the runtime may trap.
        // It gives a word to a thin metatype, which takes none.
        return layout(given: contains("x", "q", "Q", "XMt") ? nil : lookUp(in: nil))
    }

    /// Asks the runtime for the type. `owner` is the metadata of the struct or enum whose generic parameters it may use.
    func lookUp(in owner: UnsafePointer<UInt>?) -> ValueLayout? {
        guard isSafeToLookUp, let name = UnsafePointer<UInt8>(bitPattern: address) else { return nil }
        let type = _getTypeByMangledNameInContext(
            name, UInt(length), genericContext: owner.flatMap { UnsafeRawPointer(bitPattern: $0[1]) },
            genericArguments: owner.map { $0 + 2 })
        return type.map { ValueLayout(ofType: unsafeBitCast($0, to: UInt.self)) }
    }

    /// Corrects the layout of the type that the runtime found for this name, which leaves out `weak` and `unowned`.
    func layout(given found: ValueLayout?) -> ValueLayout? {
        isUnowned || ends(in: "Xw") ? ValueLayout(words: (found?.size ?? 8) / 8, isPlain: true) : found
    }

    private func contains(_ parts: String...) -> Bool {
        parts.contains { letters.contains($0.utf8) }
    }

    private func ends(in endings: String...) -> Bool {
        endings.contains { letters.suffix($0.utf8.count).elementsEqual($0.utf8) }
    }
}
#endif
