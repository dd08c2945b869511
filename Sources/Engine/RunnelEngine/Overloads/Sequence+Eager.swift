// These overloads work on the sequence itself, when the operator is called. So they never return for an infinite
// sequence, except for `prefix(_:)`, `dropFirst(_:)` and `drop(while:)`, which keep it lazy.

// MARK: - Transforming

extension Publishers.Sequence {
    /// Publishes the transformed elements.
    @inlinable
    public func map<T>(_ transform: (Output) -> T) -> Publishers.Sequence<[T], Failure> {
        .init(sequence: sequence.map(transform))
    }

    /// Publishes each partial result of combining the elements, without `initialResult` itself.
    @inlinable
    public func scan<T>(_ initialResult: T, _ nextPartialResult: @escaping (T, Output) -> T)
        -> Publishers.Sequence<[T], Failure>
    {
        var result = initialResult
        return map { element in
            result = nextPartialResult(result, element)
            return result
        }
    }

    /// Publishes the elements, with `output` in place of each `nil`.
    @inlinable
    public func replaceNil<T>(with output: T) -> Publishers.Sequence<[Output], Failure> where Output == T? {
        map { .some($0 ?? output) }
    }

    /// Publishes the elements under another failure type.
    @inlinable
    public func setFailureType<E: Error>(to error: E.Type) -> Publishers.Sequence<Elements, E> {
        .init(sequence: sequence)
    }
}

// MARK: - Filtering

extension Publishers.Sequence {
    /// Publishes the elements that satisfy `isIncluded`.
    @inlinable
    public func filter(_ isIncluded: (Output) -> Bool) -> Publishers.Sequence<[Output], Failure> {
        .init(sequence: sequence.filter(isIncluded))
    }

    /// Publishes the transformed elements that are not `nil`.
    @inlinable
    public func compactMap<T>(_ transform: (Output) -> T?) -> Publishers.Sequence<[T], Failure> {
        .init(sequence: sequence.compactMap(transform))
    }

    /// Finishes at once, with no value.
    @inlinable
    public func ignoreOutput() -> Empty<Output, Failure> {
        Empty()
    }
}

// MARK: - Reducing

extension Publishers.Sequence {
    /// Publishes the result of combining all the elements.
    @inlinable
    public func reduce<T>(_ initialResult: T, _ nextPartialResult: @escaping (T, Output) -> T)
        -> Result<T, Failure>.Publisher
    {
        .init(.success(sequence.reduce(initialResult, nextPartialResult)))
    }

    /// Publishes the result of combining all the elements, or fails with the error thrown.
    @inlinable
    public func tryReduce<T>(_ initialResult: T, _ nextPartialResult: @escaping (T, Output) throws -> T)
        -> Result<T, any Error>.Publisher
    {
        .init(Result { try sequence.reduce(initialResult, nextPartialResult) })
    }

    /// Publishes the elements as one array.
    @inlinable
    public func collect() -> Result<[Output], Failure>.Publisher {
        .init(.success(Array(sequence)))
    }

    /// Publishes whether every element satisfies `predicate`.
    @inlinable
    public func allSatisfy(_ predicate: (Output) -> Bool) -> Result<Bool, Failure>.Publisher {
        .init(.success(sequence.allSatisfy(predicate)))
    }

    /// Publishes whether every element satisfies `predicate`, or fails with the error thrown.
    @inlinable
    public func tryAllSatisfy(_ predicate: (Output) throws -> Bool) -> Result<Bool, any Error>.Publisher {
        .init(Result { try sequence.allSatisfy(predicate) })
    }

    /// Publishes whether any element satisfies `predicate`.
    @inlinable
    public func contains(where predicate: (Output) -> Bool) -> Result<Bool, Failure>.Publisher {
        .init(.success(sequence.contains(where: predicate)))
    }

    /// Publishes whether any element satisfies `predicate`, or fails with the error thrown.
    @inlinable
    public func tryContains(where predicate: (Output) throws -> Bool) -> Result<Bool, any Error>.Publisher {
        .init(Result { try sequence.contains(where: predicate) })
    }
}

extension Publishers.Sequence where Elements.Element: Equatable {
    /// Publishes whether any element equals `output`.
    @inlinable
    public func contains(_ output: Output) -> Result<Bool, Failure>.Publisher {
        contains { $0 == output }
    }

    /// Publishes the elements that differ from the last one published.
    @inlinable
    public func removeDuplicates() -> Publishers.Sequence<[Output], Failure> {
        var kept: [Output] = []
        for element in sequence where kept.last != element {
            kept.append(element)
        }
        return .init(sequence: kept)
    }
}

extension Publishers.Sequence where Failure == Never {
    /// Publishes the least element, if there is one.
    @inlinable
    public func min(by areInIncreasingOrder: (Output, Output) -> Bool) -> Optional<Output>.Publisher {
        .init(sequence.min(by: areInIncreasingOrder))
    }

    /// Publishes the greatest element, if there is one.
    @inlinable
    public func max(by areInIncreasingOrder: (Output, Output) -> Bool) -> Optional<Output>.Publisher {
        .init(sequence.max(by: areInIncreasingOrder))
    }

    /// Publishes the first element that satisfies `predicate`, if there is one.
    @inlinable
    public func first(where predicate: (Output) -> Bool) -> Optional<Output>.Publisher {
        .init(sequence.first(where: predicate))
    }
}

extension Publishers.Sequence where Elements.Element: Comparable, Failure == Never {
    /// Publishes the least element, if there is one.
    @inlinable
    public func min() -> Optional<Output>.Publisher {
        .init(sequence.min())
    }

    /// Publishes the greatest element, if there is one.
    @inlinable
    public func max() -> Optional<Output>.Publisher {
        .init(sequence.max())
    }
}

// MARK: - Selecting

extension Publishers.Sequence {
    /// Publishes at most `maxLength` elements.
    @inlinable
    public func prefix(_ maxLength: Int) -> Publishers.Sequence<PrefixSequence<Elements>, Failure> {
        .init(sequence: sequence.prefix(maxLength))
    }

    /// Publishes the elements before the first that fails `predicate`.
    @inlinable
    public func prefix(while predicate: (Output) -> Bool) -> Publishers.Sequence<[Output], Failure> {
        .init(sequence: sequence.prefix(while: predicate))
    }

    /// Publishes all but the first `count` elements.
    @inlinable
    public func dropFirst(_ count: Int = 1) -> Publishers.Sequence<DropFirstSequence<Elements>, Failure> {
        .init(sequence: sequence.dropFirst(count))
    }

    /// Publishes the elements from the first that fails `predicate`.
    @inlinable
    public func drop(while predicate: (Output) -> Bool) -> Publishers.Sequence<DropWhileSequence<Elements>, Failure> {
        .init(sequence: sequence.drop(while: predicate))
    }
}
