/// First in, first out, in amortised constant time.
@usableFromInline
struct Queue<Element> {
    @usableFromInline var incoming: ContiguousArray<Element> = []
    /// The oldest elements, in reverse.
    @usableFromInline var outgoing: ContiguousArray<Element> = []

    @inlinable init() {}

    @inlinable var count: Int { incoming.count + outgoing.count }
    @inlinable var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }
    @inlinable var first: Element? { outgoing.last ?? incoming.first }
    var last: Element? { incoming.last ?? outgoing.first }

    @inlinable
    mutating func append(_ element: Element) {
        incoming.append(element)
    }

    @inlinable
    mutating func popFirst() -> Element? {
        if outgoing.isEmpty {
            swap(&incoming, &outgoing)
            outgoing.reverse()
        }
        return outgoing.popLast()
    }
}
