// A `Just` already has its value, so these overloads work out their result at once. Each closure runs when the
// operator is called, not for each subscription.

// MARK: - Transforming

extension Just {
    /// Publishes the transformed value.
    @inlinable
    public func map<T>(_ transform: (Output) -> T) -> Just<T> {
        Just<T>(transform(output))
    }

    /// Publishes the transformed value, or fails with the error thrown.
    @inlinable
    public func tryMap<T>(_ transform: (Output) throws -> T) -> Result<T, any Error>.Publisher {
        .init(Result { try transform(output) })
    }

    /// Publishes the result of combining `initialResult` with the value.
    @inlinable
    public func scan<T>(_ initialResult: T, _ nextPartialResult: (T, Output) -> T) -> Result<T, Failure>.Publisher {
        reduce(initialResult, nextPartialResult)
    }

    /// Publishes the result of combining `initialResult` with the value, or fails with the error thrown.
    @inlinable
    public func tryScan<T>(_ initialResult: T, _ nextPartialResult: (T, Output) throws -> T)
        -> Result<T, any Error>.Publisher
    {
        tryReduce(initialResult, nextPartialResult)
    }
}

// MARK: - Filtering

extension Just {
    /// Publishes the value if it satisfies `isIncluded`.
    @inlinable
    public func filter(_ isIncluded: (Output) -> Bool) -> Optional<Output>.Publisher {
        .init(isIncluded(output) ? .some(output) : .none)
    }

    /// Publishes the transformed value unless it is `nil`.
    @inlinable
    public func compactMap<T>(_ transform: (Output) -> T?) -> Optional<T>.Publisher {
        .init(transform(output))
    }

    /// Returns this publisher, since one value has no duplicates.
    @inlinable
    public func removeDuplicates(by predicate: (Output, Output) -> Bool) -> Just<Output> {
        self
    }

    /// Publishes the value, or fails if `predicate` throws when it compares the value with itself.
    @inlinable
    public func tryRemoveDuplicates(by predicate: (Output, Output) throws -> Bool)
        -> Result<Output, any Error>.Publisher
    {
        tryMap { value in
            _ = try predicate(value, value)
            return value
        }
    }

    /// Returns this publisher, which is never empty.
    @inlinable
    public func replaceEmpty(with output: Output) -> Just<Output> {
        self
    }

    /// Finishes at once, with no value.
    @inlinable
    public func ignoreOutput() -> Empty<Output, Failure> {
        Empty()
    }
}

// MARK: - Reducing

extension Just {
    /// Publishes the result of combining `initialResult` with the value.
    @inlinable
    public func reduce<T>(_ initialResult: T, _ nextPartialResult: (T, Output) -> T) -> Result<T, Failure>.Publisher {
        .init(.success(nextPartialResult(initialResult, output)))
    }

    /// Publishes the result of combining `initialResult` with the value, or fails with the error thrown.
    @inlinable
    public func tryReduce<T>(_ initialResult: T, _ nextPartialResult: (T, Output) throws -> T)
        -> Result<T, any Error>.Publisher
    {
        tryMap { try nextPartialResult(initialResult, $0) }
    }

    /// Publishes an array that holds the value.
    @inlinable
    public func collect() -> Just<[Output]> {
        Just<[Output]>([output])
    }

    /// Publishes 1.
    @inlinable
    public func count() -> Just<Int> {
        Just<Int>(1)
    }

    /// Returns this publisher, whose one value is its least.
    @inlinable
    public func min(by areInIncreasingOrder: (Output, Output) -> Bool) -> Just<Output> {
        self
    }

    /// Returns this publisher, whose one value is its greatest.
    @inlinable
    public func max(by areInIncreasingOrder: (Output, Output) -> Bool) -> Just<Output> {
        self
    }

    /// Publishes whether the value satisfies `predicate`.
    @inlinable
    public func allSatisfy(_ predicate: (Output) -> Bool) -> Just<Bool> {
        map(predicate)
    }

    /// Publishes whether the value satisfies `predicate`, or fails with the error thrown.
    @inlinable
    public func tryAllSatisfy(_ predicate: (Output) throws -> Bool) -> Result<Bool, any Error>.Publisher {
        tryMap(predicate)
    }

    /// Publishes whether the value satisfies `predicate`.
    @inlinable
    public func contains(where predicate: (Output) -> Bool) -> Just<Bool> {
        map(predicate)
    }

    /// Publishes whether the value satisfies `predicate`, or fails with the error thrown.
    @inlinable
    public func tryContains(where predicate: (Output) throws -> Bool) -> Result<Bool, any Error>.Publisher {
        tryMap(predicate)
    }
}

extension Just where Output: Equatable {
    /// Publishes whether the value equals `output`.
    @inlinable
    public func contains(_ output: Output) -> Just<Bool> {
        map { $0 == output }
    }

    /// Returns this publisher, since one value has no duplicates.
    @inlinable
    public func removeDuplicates() -> Just<Output> {
        self
    }
}

extension Just where Output: Comparable {
    /// Returns this publisher, whose one value is its least.
    @inlinable
    public func min() -> Just<Output> {
        self
    }

    /// Returns this publisher, whose one value is its greatest.
    @inlinable
    public func max() -> Just<Output> {
        self
    }
}

// MARK: - Selecting

extension Just {
    /// Returns this publisher, whose one value is its first.
    @inlinable
    public func first() -> Just<Output> {
        self
    }

    /// Returns this publisher, whose one value is its last.
    @inlinable
    public func last() -> Just<Output> {
        self
    }

    /// Publishes the value if it satisfies `predicate`.
    @inlinable
    public func first(where predicate: (Output) -> Bool) -> Optional<Output>.Publisher {
        filter(predicate)
    }

    /// Publishes the value if it satisfies `predicate`.
    @inlinable
    public func last(where predicate: (Output) -> Bool) -> Optional<Output>.Publisher {
        filter(predicate)
    }

    /// Publishes the value if it satisfies `predicate`.
    @inlinable
    public func prefix(while predicate: (Output) -> Bool) -> Optional<Output>.Publisher {
        filter(predicate)
    }

    /// Publishes the value unless it satisfies `predicate`.
    @inlinable
    public func drop(while predicate: (Output) -> Bool) -> Optional<Output>.Publisher {
        filter { !predicate($0) }
    }

    /// Publishes the value if `count` is zero. A negative count traps.
    @inlinable
    public func dropFirst(_ count: Int = 1) -> Optional<Output>.Publisher {
        Optional<Output>.Publisher(output).dropFirst(count)
    }

    /// Publishes the value unless `maxLength` is zero. A negative length traps.
    @inlinable
    public func prefix(_ maxLength: Int) -> Optional<Output>.Publisher {
        Optional<Output>.Publisher(output).prefix(maxLength)
    }

    /// Publishes the value if `index` is zero. A negative index traps.
    @inlinable
    public func output(at index: Int) -> Optional<Output>.Publisher {
        Optional<Output>.Publisher(output).output(at: index)
    }

    /// Publishes the value if `range` starts at zero, even when the range is empty.
    @inlinable
    public func output<R: RangeExpression>(in range: R) -> Optional<Output>.Publisher where R.Bound == Int {
        filter { _ in range.relative(to: 0..<Int.max).lowerBound == 0 }
    }
}

// MARK: - Concatenating

extension Just {
    /// Publishes the value, then `elements`.
    @inlinable
    public func append(_ elements: Output...) -> Publishers.Sequence<[Output], Failure> {
        .init(sequence: [output] + elements)
    }

    /// Publishes the value, then `elements`.
    @inlinable
    public func append<S: Sequence>(_ elements: S) -> Publishers.Sequence<[Output], Failure> where S.Element == Output {
        .init(sequence: [output] + Array(elements))
    }

    /// Publishes `elements`, then the value.
    @inlinable
    public func prepend(_ elements: Output...) -> Publishers.Sequence<[Output], Failure> {
        .init(sequence: elements + [output])
    }

    /// Publishes `elements`, then the value.
    @inlinable
    public func prepend<S: Sequence>(_ elements: S) -> Publishers.Sequence<[Output], Failure>
    where S.Element == Output {
        .init(sequence: Array(elements) + [output])
    }
}

// MARK: - Handling failure

extension Just {
    /// Publishes the value under another failure type.
    @inlinable
    public func setFailureType<E: Error>(to failureType: E.Type) -> Result<Output, E>.Publisher {
        .init(.success(output))
    }

    /// Publishes the value under another failure type, without calling `transform`.
    @inlinable
    public func mapError<E: Error>(_ transform: (Failure) -> E) -> Result<Output, E>.Publisher {
        setFailureType(to: E.self)
    }

    /// Returns this publisher, which cannot fail.
    @inlinable
    public func replaceError(with output: Output) -> Just<Output> {
        self
    }

    /// Returns this publisher, which cannot fail.
    @inlinable
    public func retry(_ times: Int) -> Just<Output> {
        self
    }
}
