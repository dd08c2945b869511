/// Gives back its elements lowest rank first: a binary heap.
@usableFromInline
struct PriorityQueue<Element> {
    @usableFromInline var heap: ContiguousArray<(rank: (Int, Int), element: Element)> = []

    @inlinable init() {}

    @inlinable var isEmpty: Bool { heap.isEmpty }

    mutating func insert(_ element: Element, rank: (Int, Int)) {
        var child = heap.count
        heap.append((rank, element))
        while child > 0, heap[(child - 1) / 2].rank > rank {
            heap.swapAt(child, (child - 1) / 2)
            child = (child - 1) / 2
        }
    }

    /// The queue must not be empty.
    mutating func removeFirst() -> Element {
        heap.swapAt(0, heap.count - 1)
        let first = heap.removeLast().element
        var parent = 0
        while true {
            var child = 2 * parent + 1
            if child + 1 < heap.count, heap[child + 1].rank < heap[child].rank { child += 1 }
            guard child < heap.count, heap[child].rank < heap[parent].rank else { return first }
            heap.swapAt(parent, child)
            parent = child
        }
    }
}
