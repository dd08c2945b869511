/// Old positions that wait to be claimed by id. Those that share an id are claimed in order.
@usableFromInline
struct Candidates<ID: Hashable, Position> {
    @usableFromInline let positions: [Position]
    @usableFromInline var isTaken: [Bool]

    /// For each id, a chain of offsets into ``positions``: its first link, and what follows each link.
    @usableFromInline var first: [ID: Int]
    @usableFromInline var next: [Int?]

    @inlinable
    init(_ positions: [Position], id: (Position) -> ID) {
        self.positions = positions
        isTaken = Array(repeating: false, count: positions.count)
        first = Dictionary(minimumCapacity: positions.count)
        next = Array(repeating: nil, count: positions.count)
        for offset in positions.indices.reversed() {
            next[offset] = first.updateValue(offset, forKey: id(positions[offset]))
        }
    }

    /// The positions that nobody has claimed, in their order.
    @inlinable
    var remaining: [Position] {
        zip(positions, isTaken).compactMap { position, isTaken in isTaken ? nil : position }
    }

    @inlinable
    mutating func take(_ id: ID) -> Position? {
        // A chain's last link stays in the table, which spares unique ids a second hash.
        guard let offset = first[id], !isTaken[offset] else { return nil }
        if let following = next[offset] { first[id] = following }
        isTaken[offset] = true
        return positions[offset]
    }
}
