// Two neighbouring stages of one kind become a single stage on the original upstream. The new closure captures only
// the old closure, since capturing `self` would keep the upstream alive for as long as a subscription lasts.

extension Publishers.Map {
    /// Applies `transform` after this stage's own, in one stage.
    @inlinable
    public func map<T>(_ transform: @escaping (Output) -> T) -> Publishers.Map<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in transform(first($0)) }
    }

    /// Applies a throwing `transform` after this stage's own, in one stage.
    @inlinable
    public func tryMap<T>(_ transform: @escaping (Output) throws -> T) -> Publishers.TryMap<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in try transform(first($0)) }
    }
}

extension Publishers.TryMap {
    /// Applies `transform` after this stage's own, in one stage.
    @inlinable
    public func map<T>(_ transform: @escaping (Output) -> T) -> Publishers.TryMap<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in try transform(first($0)) }
    }

    /// Applies a throwing `transform` after this stage's own, in one stage.
    @inlinable
    public func tryMap<T>(_ transform: @escaping (Output) throws -> T) -> Publishers.TryMap<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in try transform(first($0)) }
    }
}

extension Publishers.Filter {
    /// Tests `isIncluded` after this stage's own test, in one stage.
    @inlinable
    public func filter(_ isIncluded: @escaping (Output) -> Bool) -> Publishers.Filter<Upstream> {
        .init(upstream: upstream) { [first = self.isIncluded] in first($0) && isIncluded($0) }
    }

    /// Tests a throwing `isIncluded` after this stage's own test, in one stage.
    @inlinable
    public func tryFilter(_ isIncluded: @escaping (Output) throws -> Bool) -> Publishers.TryFilter<Upstream> {
        .init(upstream: upstream) { [first = self.isIncluded] in try first($0) && isIncluded($0) }
    }
}

extension Publishers.TryFilter {
    /// Tests `isIncluded` after this stage's own test, in one stage.
    @inlinable
    public func filter(_ isIncluded: @escaping (Output) -> Bool) -> Publishers.TryFilter<Upstream> {
        .init(upstream: upstream) { [first = self.isIncluded] in try first($0) && isIncluded($0) }
    }

    /// Tests a throwing `isIncluded` after this stage's own test, in one stage.
    @inlinable
    public func tryFilter(_ isIncluded: @escaping (Output) throws -> Bool) -> Publishers.TryFilter<Upstream> {
        .init(upstream: upstream) { [first = self.isIncluded] in try first($0) && isIncluded($0) }
    }
}

extension Publishers.CompactMap {
    /// Applies `transform` after this stage's own, in one stage.
    @inlinable
    public func compactMap<T>(_ transform: @escaping (Output) -> T?) -> Publishers.CompactMap<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in first($0).flatMap(transform) }
    }

    /// Applies `transform` after this stage's own, in one stage.
    @inlinable
    public func map<T>(_ transform: @escaping (Output) -> T) -> Publishers.CompactMap<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in first($0).map(transform) }
    }
}

extension Publishers.TryCompactMap {
    /// Applies a throwing `transform` after this stage's own, in one stage.
    @inlinable
    public func compactMap<T>(_ transform: @escaping (Output) throws -> T?) -> Publishers.TryCompactMap<Upstream, T> {
        .init(upstream: upstream) { [first = self.transform] in try first($0).flatMap(transform) }
    }
}

extension Publishers.SetFailureType {
    /// Gives the original upstream another failure type.
    @inlinable
    public func setFailureType<E: Error>(to failure: E.Type) -> Publishers.SetFailureType<Upstream, E> {
        .init(upstream: upstream)
    }
}
