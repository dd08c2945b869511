// The eager overloads of `Publishers.Sequence` that need a collection.

extension Publishers.Sequence where Elements: Collection {
    /// Publishes the number of elements.
    @inlinable
    public func count() -> Result<Int, Failure>.Publisher {
        .init(.success(sequence.count))
    }

    /// Publishes the elements in `range`, which holds indices of the collection, not offsets.
    @inlinable
    public func output(in range: Range<Elements.Index>) -> Publishers.Sequence<[Output], Failure> {
        .init(sequence: Array(sequence[range]))
    }
}

extension Publishers.Sequence where Elements: Collection, Failure == Never {
    /// Publishes the first element, if there is one.
    @inlinable
    public func first() -> Optional<Output>.Publisher {
        .init(sequence.first)
    }

    /// Publishes the element at `index`, or nothing if the collection has no such index.
    @inlinable
    public func output(at index: Elements.Index) -> Optional<Output>.Publisher {
        .init(sequence.indices.contains(index) ? .some(sequence[index]) : .none)
    }
}

extension Publishers.Sequence where Elements: BidirectionalCollection, Failure == Never {
    /// Publishes the last element, if there is one.
    @inlinable
    public func last() -> Optional<Output>.Publisher {
        .init(sequence.last)
    }

    /// Publishes the last element that satisfies `predicate`, if there is one.
    @inlinable
    public func last(where predicate: (Output) -> Bool) -> Optional<Output>.Publisher {
        .init(sequence.last(where: predicate))
    }
}

// Combine also repeats `count()`, `output(in:)` and `output(at:)` for random access, with the same result types. The
// overloads above serve those calls.
extension Publishers.Sequence where Elements: RandomAccessCollection, Failure == Never {
    /// Publishes the number of elements.
    @inlinable
    public func count() -> Just<Int> {
        Just(sequence.count)
    }
}

extension Publishers.Sequence where Elements: RangeReplaceableCollection {
    /// Publishes the collection, then `elements`.
    @inlinable
    public func append(_ elements: Output...) -> Self {
        Self(sequence: sequence + elements)
    }

    /// Publishes the collection, then `elements`.
    @inlinable
    public func append<S: Sequence>(_ elements: S) -> Self where S.Element == Output {
        Self(sequence: sequence + elements)
    }

    /// Publishes this collection, then that of `publisher`.
    @inlinable
    public func append(_ publisher: Self) -> Self {
        Self(sequence: sequence + publisher.sequence)
    }

    /// Publishes `elements`, then the collection.
    @inlinable
    public func prepend(_ elements: Output...) -> Self {
        Self(sequence: Elements(elements) + sequence)
    }

    /// Publishes `elements`, then the collection.
    @inlinable
    public func prepend<S: Sequence>(_ elements: S) -> Self where S.Element == Output {
        Self(sequence: Elements(elements) + sequence)
    }

    /// Publishes the collection of `publisher`, then this one.
    @inlinable
    public func prepend(_ publisher: Self) -> Self {
        publisher.append(self)
    }
}
