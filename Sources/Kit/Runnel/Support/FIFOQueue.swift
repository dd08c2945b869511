/// A first-in, first-out queue, O(1) amortised, that keeps no reference to an element once it has left.
package struct FIFOQueue<Element> {
    private var incoming: [Element] = []
    /// Reversed, so that the oldest element is the last.
    private var outgoing: [Element] = []

    package init() {}

    /// Stored, because asking the arrays is slow where the element type is not known at compile time.
    package private(set) var count: Int = 0
    @inline(__always) package var isEmpty: Bool { count == 0 }
    package var first: Element? { outgoing.last ?? incoming.first }

    /// Every element, oldest first.
    package var elements: [Element] { outgoing.reversed() + incoming }

    package mutating func append(_ element: Element) {
        incoming.append(element)
        count += 1
    }

    package mutating func popFirst() -> Element? {
        guard count > 0 else { return nil }
        count -= 1
        if outgoing.isEmpty {
            swap(&incoming, &outgoing)
            outgoing.reverse()
        }
        return outgoing.popLast()
    }
}
