// A result's publisher already has its outcome, so these overloads work out theirs at once. Each closure runs when the
// operator is called, not for each subscription. A failure passes through unless a comment says otherwise.

// MARK: - Transforming

extension Result.Publisher {
    /// Publishes the transformed value.
    @inlinable
    public func map<T>(_ transform: (Output) -> T) -> Result<T, Failure>.Publisher {
        .init(result.map(transform))
    }

    /// Publishes the transformed value, or fails with the error thrown.
    @inlinable
    public func tryMap<T>(_ transform: (Output) throws -> T) -> Result<T, any Error>.Publisher {
        .init(Result<T, any Error> { try transform(result.get()) })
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

extension Result.Publisher {
    /// Returns this publisher, since one value has no duplicates.
    @inlinable
    public func removeDuplicates(by predicate: (Output, Output) -> Bool) -> Self {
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

    /// Returns this publisher, which never finishes without a value.
    @inlinable
    public func replaceEmpty(with output: Output) -> Self {
        self
    }

    /// Finishes at once, with no value, even if the result is a failure.
    @inlinable
    public func ignoreOutput() -> Empty<Output, Failure> {
        Empty()
    }
}

// MARK: - Reducing

extension Result.Publisher {
    /// Publishes the result of combining `initialResult` with the value.
    @inlinable
    public func reduce<T>(_ initialResult: T, _ nextPartialResult: (T, Output) -> T) -> Result<T, Failure>.Publisher {
        map { nextPartialResult(initialResult, $0) }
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
    public func collect() -> Result<[Output], Failure>.Publisher {
        map { [$0] }
    }

    /// Publishes 1.
    @inlinable
    public func count() -> Result<Int, Failure>.Publisher {
        map { _ in 1 }
    }

    /// Returns this publisher, whose one value is its least.
    @inlinable
    public func min(by areInIncreasingOrder: (Output, Output) -> Bool) -> Self {
        self
    }

    /// Publishes the value, or fails if the closure throws when it compares the value with itself.
    @inlinable
    public func tryMin(by areInIncreasingOrder: (Output, Output) throws -> Bool) -> Result<Output, any Error>.Publisher
    {
        tryRemoveDuplicates(by: areInIncreasingOrder)
    }

    /// Returns this publisher, whose one value is its greatest.
    @inlinable
    public func max(by areInIncreasingOrder: (Output, Output) -> Bool) -> Self {
        self
    }

    /// Publishes the value, or fails if the closure throws when it compares the value with itself.
    @inlinable
    public func tryMax(by areInIncreasingOrder: (Output, Output) throws -> Bool) -> Result<Output, any Error>.Publisher
    {
        tryRemoveDuplicates(by: areInIncreasingOrder)
    }

    /// Publishes whether the value satisfies `predicate`.
    @inlinable
    public func allSatisfy(_ predicate: (Output) -> Bool) -> Result<Bool, Failure>.Publisher {
        map(predicate)
    }

    /// Publishes whether the value satisfies `predicate`, or fails with the error thrown.
    @inlinable
    public func tryAllSatisfy(_ predicate: (Output) throws -> Bool) -> Result<Bool, any Error>.Publisher {
        tryMap(predicate)
    }

    /// Publishes whether the value satisfies `predicate`.
    @inlinable
    public func contains(where predicate: (Output) -> Bool) -> Result<Bool, Failure>.Publisher {
        map(predicate)
    }

    /// Publishes whether the value satisfies `predicate`, or fails with the error thrown.
    @inlinable
    public func tryContains(where predicate: (Output) throws -> Bool) -> Result<Bool, any Error>.Publisher {
        tryMap(predicate)
    }
}

extension Result.Publisher where Success: Equatable {
    /// Publishes whether the value equals `output`.
    @inlinable
    public func contains(_ output: Output) -> Result<Bool, Failure>.Publisher {
        map { $0 == output }
    }

    /// Returns this publisher, since one value has no duplicates.
    @inlinable
    public func removeDuplicates() -> Self {
        self
    }
}

extension Result.Publisher where Success: Comparable {
    /// Returns this publisher, whose one value is its least.
    @inlinable
    public func min() -> Self {
        self
    }

    /// Returns this publisher, whose one value is its greatest.
    @inlinable
    public func max() -> Self {
        self
    }
}

// MARK: - Selecting

extension Result.Publisher {
    /// Returns this publisher, whose one value is its first.
    @inlinable
    public func first() -> Self {
        self
    }

    /// Returns this publisher, whose one value is its last.
    @inlinable
    public func last() -> Self {
        self
    }
}

// MARK: - Handling failure

extension Result.Publisher {
    /// Publishes the value, or fails with the transformed error.
    @inlinable
    public func mapError<E: Error>(_ transform: (Failure) -> E) -> Result<Output, E>.Publisher {
        .init(result.mapError(transform))
    }

    /// Publishes the value, or `output` in place of a failure.
    @inlinable
    public func replaceError(with output: Output) -> Result<Output, Never>.Publisher {
        .init(result.flatMapError { _ in .success(output) })
    }

    /// Returns this publisher, since another attempt would have the same result.
    @inlinable
    public func retry(_ times: Int) -> Self {
        self
    }
}

extension Result.Publisher where Failure == Never {
    /// Publishes the value under another failure type.
    @inlinable
    public func setFailureType<E: Error>(to failureType: E.Type) -> Result<Output, E>.Publisher {
        .init(.success(result.get()))
    }
}
