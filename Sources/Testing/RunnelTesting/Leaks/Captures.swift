#if os(Linux)
/// The layout of what one closure captures, from the description that the compiler leaves for debuggers.
struct Captures {
    /// How many bytes are known to be in use, counting the header.
    private(set) var knownSize: Int = 24
    /// Whether `knownSize` covers all the captures. It does not if one has a generic type.
    private(set) var isComplete: Bool = false
    /// The captures before the first one whose size is not known.
    private(set) var placed: [StoredProperty] = []

    /// For an error, or a box that the runtime made. They have no description.
    init() {}

    /// A description is three counts, and then a relative pointer to the mangled type of each capture.
    init(describedAt description: UInt, startingAt start: Int) {
        let counts: [UInt32] = Memory.read(3, at: description)
        knownSize = 16
        guard counts.count == 3, counts[0] < 256 else { return }
        // The generic arguments come first.
        (knownSize, isComplete) = (max(start, 16) + 8 * Int(counts[2]), true)
        var endOfPlaced = knownSize
        for index in 0..<UInt(counts[0]) {
            let name = MangledName(pointedAtFrom: description + 12 + 4 * index)
            guard isComplete || !name.isUnowned else {
                // Any of the later words could be this one.
                knownSize = endOfPlaced
                return
            }
            let layout = name.layoutOfCapture
            // What has no known size is taken for one reference.
            let (size, alignment) = (layout?.size ?? 8, layout?.alignment ?? 1)
            let offset = (knownSize + alignment - 1) / alignment * alignment
            (knownSize, isComplete) = (offset + size, isComplete && layout != nil)
            guard isComplete else { continue }
            placed.append(StoredProperty(offset: offset, layout: layout))
            endOfPlaced = knownSize
        }
    }
}
#endif
