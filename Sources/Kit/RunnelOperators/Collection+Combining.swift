import Runnel

// Folding a two-publisher operator over a long collection would overflow the stack, so these stay flat or split in
// half. A member named `zip` would hide the standard library's function in every extension of a collection.
extension Collection where Element: Publisher {
    /// Publishes the values of all the publishers as they come.
    ///
    /// It finishes when all have finished, and fails as soon as one does.
    public func mergeAll() -> AnyPublisher<Element.Output, Element.Failure> {
        Publishers.MergeMany(self).eraseToAnyPublisher()
    }

    /// Publishes the latest value of every publisher, in the collection's order, whenever one of them sends.
    ///
    /// The first array comes once each has sent a value, and the values before that cost no demand. It finishes when
    /// all have finished, and fails as soon as one does. An empty collection gives one empty array.
    public func combineLatestAll() -> AnyPublisher<[Element.Output], Element.Failure> {
        guard !isEmpty else { return Result.Publisher(.success([])).eraseToAnyPublisher() }
        let sides = enumerated().map { side, publisher in publisher.map { (side, $0) } }
        return Deferred {
            let latest = Locked(LatestValues<Element.Output>(count: sides.count))
            return sides.mergeAll().compactMap { side, value in
                latest.withLock { $0.replace(at: side, with: value) }.row
            }
        }
        .eraseToAnyPublisher()
    }

    /// Publishes the first value of every publisher, in the collection's order, then the second of each, and so on.
    ///
    /// Every publisher is asked for as many values as the subscriber asks for. It finishes as soon as a finished
    /// publisher has no value left, and fails as soon as one does. An empty collection finishes with no value.
    public func zipAll() -> AnyPublisher<[Element.Output], Element.Failure> {
        guard let first else { return Empty().eraseToAnyPublisher() }
        guard count > 1 else { return first.map { [$0] }.eraseToAnyPublisher() }
        let middle = index(startIndex, offsetBy: count / 2)
        return self[..<middle].zipAll().zip(self[middle...].zipAll(), +).eraseToAnyPublisher()
    }
}

/// The latest value from each side of a `combineLatest`.
private struct LatestValues<Value> {
    private var values: [Value?]
    private var missingCount: Int

    init(count: Int) {
        values = Array(repeating: nil, count: count)
        missingCount = count
    }

    /// Returns all the values, once there is one for each side, and the old one for the caller to release.
    mutating func replace(at side: Int, with value: Value) -> (row: [Value]?, old: Value?) {
        let old = values[side].take()
        values[side] = .some(value)
        if old == nil { missingCount -= 1 }
        return (missingCount == 0 ? values.compactMap { $0 } : nil, old)
    }
}
