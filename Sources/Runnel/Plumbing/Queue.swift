/// First in, first out, in amortised constant time. Unlike an array slice, it lets go of each element that it hands out.
package struct Queue<Element> {
    /// The oldest elements, in reverse.
    private var front: [Element] = []
    private var back: [Element] = []

    package init() {}

    package var count: Int { front.count + back.count }
    package var isEmpty: Bool { count == 0 }

    /// The elements, oldest first.
    package var elements: [Element] { front.reversed() + back }

    package mutating func append(_ element: Element) {
        back.append(element)
    }

    package mutating func popFirst() -> Element? {
        if front.isEmpty {
            swap(&front, &back)
            front.reverse()
        }
        return front.popLast()
    }
}
