/// A first-in, first-out queue, O(1) amortised, that keeps no reference to an element once it has left.
package struct Backlog<Element> {
    private var incoming: [Element] = []
    /// Reversed, so that the oldest element is the last.
    private var outgoing: [Element] = []

    package init() {}

    package var count: Int { incoming.count + outgoing.count }
    package var isEmpty: Bool { incoming.isEmpty && outgoing.isEmpty }

    /// Every element, oldest first.
    package var elements: [Element] { outgoing.reversed() + incoming }

    package mutating func append(_ element: Element) {
        incoming.append(element)
    }

    package mutating func popFirst() -> Element? {
        if outgoing.isEmpty {
            swap(&incoming, &outgoing)
            outgoing.reverse()
        }
        return outgoing.popLast()
    }
}
