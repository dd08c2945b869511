extension RangeReplaceableCollection where Self: MutableCollection {
    /// Removes the elements at `offsets`, as a list's `onDelete` gives them.
    public mutating func remove(atOffsets offsets: IndexSet) {
        precondition((offsets.last ?? -1) < count, "An offset to remove is past the end.")
        self = Self(enumerated().lazy.filter { !offsets.contains($0.offset) }.map(\.element))
    }
}

extension MutableCollection {
    /// Moves the elements at `source` to just before the one that is now at `destination`, as a list's `onMove` asks.
    public mutating func move(fromOffsets source: IndexSet, toOffset destination: Int) {
        let old = Array(self)
        precondition((0...old.count).contains(destination), "The offset to move to is out of range.")
        let staying = old.indices.filter { !source.contains($0) }
        let order = staying.filter { $0 < destination } + Array(source) + staying.filter { $0 >= destination }
        for (index, element) in zip(Array(indices), order.map { old[$0] }) { self[index] = element }
    }
}
