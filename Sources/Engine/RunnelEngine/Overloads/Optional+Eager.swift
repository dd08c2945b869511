// An optional's publisher already has its value, so these overloads work out their result at once. Each closure runs
// when the operator is called, not for each subscription.

// MARK: - Transforming

extension Optional.Publisher {
    /// Publishes the transformed value, if there is one.
    @inlinable
    public func map<T>(_ transform: (Output) -> T) -> Optional<T>.Publisher {
        .init(output.map(transform))
    }

    /// Publishes the result of combining `initialResult` with the value, if there is one.
    @inlinable
    public func scan<T>(_ initialResult: T, _ nextPartialResult: (T, Output) -> T) -> Optional<T>.Publisher {
        reduce(initialResult, nextPartialResult)
    }
}

// MARK: - Filtering

extension Optional.Publisher {
    /// Publishes the value if it satisfies `isIncluded`.
    @inlinable
    public func filter(_ isIncluded: (Output) -> Bool) -> Self {
        output.map(isIncluded) == true ? self : Self(.none)
    }

    /// Publishes the transformed value unless it is `nil`.
    @inlinable
    public func compactMap<T>(_ transform: (Output) -> T?) -> Optional<T>.Publisher {
        .init(output.flatMap(transform))
    }

    /// Returns this publisher, since one value has no duplicates.
    @inlinable
    public func removeDuplicates(by predicate: (Output, Output) -> Bool) -> Self {
        self
    }

    /// Publishes the value, or `output` if there is none.
    @inlinable
    public func replaceEmpty(with output: Output) -> Just<Output> {
        Just(self.output ?? output)
    }

    /// Finishes at once, with no value.
    @inlinable
    public func ignoreOutput() -> Empty<Output, Failure> {
        Empty()
    }
}

// MARK: - Reducing

extension Optional.Publisher {
    /// Publishes the result of combining `initialResult` with the value. With no value it publishes nothing.
    @inlinable
    public func reduce<T>(_ initialResult: T, _ nextPartialResult: (T, Output) -> T) -> Optional<T>.Publisher {
        map { nextPartialResult(initialResult, $0) }
    }

    /// Publishes an array that holds the value, or an empty array if there is none.
    @inlinable
    public func collect() -> Optional<[Output]>.Publisher {
        .init(output.map { [$0] } ?? [])
    }

    /// Publishes 1. With no value it publishes nothing.
    @inlinable
    public func count() -> Optional<Int>.Publisher {
        map { _ in 1 }
    }

    /// Returns this publisher, whose one value is its least.
    @inlinable
    public func min(by areInIncreasingOrder: (Output, Output) -> Bool) -> Self {
        self
    }

    /// Returns this publisher, whose one value is its greatest.
    @inlinable
    public func max(by areInIncreasingOrder: (Output, Output) -> Bool) -> Self {
        self
    }

    /// Publishes whether the value satisfies `predicate`. With no value it publishes nothing.
    @inlinable
    public func allSatisfy(_ predicate: (Output) -> Bool) -> Optional<Bool>.Publisher {
        map(predicate)
    }

    /// Publishes whether the value satisfies `predicate`. With no value it publishes nothing.
    @inlinable
    public func contains(where predicate: (Output) -> Bool) -> Optional<Bool>.Publisher {
        map(predicate)
    }
}

extension Optional.Publisher where Wrapped: Equatable {
    /// Publishes whether the value equals `output`. With no value it publishes nothing.
    @inlinable
    public func contains(_ output: Output) -> Optional<Bool>.Publisher {
        map { $0 == output }
    }

    /// Returns this publisher, since one value has no duplicates.
    @inlinable
    public func removeDuplicates() -> Self {
        self
    }
}

extension Optional.Publisher where Wrapped: Comparable {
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

extension Optional.Publisher {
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

    /// Publishes the value if it satisfies `predicate`.
    @inlinable
    public func first(where predicate: (Output) -> Bool) -> Self {
        filter(predicate)
    }

    /// Publishes the value if it satisfies `predicate`.
    @inlinable
    public func last(where predicate: (Output) -> Bool) -> Self {
        filter(predicate)
    }

    /// Publishes the value if it satisfies `predicate`.
    @inlinable
    public func prefix(while predicate: (Output) -> Bool) -> Self {
        filter(predicate)
    }

    /// Publishes the value unless it satisfies `predicate`.
    @inlinable
    public func drop(while predicate: (Output) -> Bool) -> Self {
        filter { !predicate($0) }
    }

    /// Publishes the value if `count` is zero. A negative count traps.
    @inlinable
    public func dropFirst(_ count: Int = 1) -> Self {
        require(count >= 0, "dropFirst(_:) needs a count that is not negative")
        return filter { _ in count == 0 }
    }

    /// Publishes the value unless `maxLength` is zero. A negative length traps.
    @inlinable
    public func prefix(_ maxLength: Int) -> Self {
        require(maxLength >= 0, "prefix(_:) needs a length that is not negative")
        return filter { _ in maxLength > 0 }
    }

    /// Publishes the value if `index` is zero. A negative index traps.
    @inlinable
    public func output(at index: Int) -> Self {
        require(index >= 0, "output(at:) needs an index that is not negative")
        return filter { _ in index == 0 }
    }

    /// Publishes the value if `range` contains zero.
    ///
    /// A negative lower bound traps, and so does an upper bound of `Int.max - 1` or more.
    @inlinable
    public func output<R: RangeExpression>(in range: R) -> Self where R.Bound == Int {
        let range = range.relative(to: 0..<Int.max)
        require(range.lowerBound >= 0, "output(in:) needs a lower bound that is not negative")
        require(
            range.upperBound < Int.max - 1, "output(in:) on an optional needs an upper bound below Int.max - 1")
        return filter { _ in range.contains(0) }
    }
}

// MARK: - Handling failure

extension Optional.Publisher {
    /// Returns this publisher, which cannot fail.
    @inlinable
    public func replaceError(with output: Output) -> Self {
        self
    }

    /// Returns this publisher, which cannot fail.
    @inlinable
    public func retry(_ times: Int) -> Self {
        self
    }
}
