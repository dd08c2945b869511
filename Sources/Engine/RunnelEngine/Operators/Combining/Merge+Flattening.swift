// Merging into a merge widens it, so that values pass through one stage however the calls are grouped.

extension Publishers.Merge {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<C: Publisher<Output, Failure>>(with c: C) -> Publishers.Merge3<A, B, C> {
        .init(a, b, c)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher<Output, Failure>, D: Publisher<Output, Failure>>(with c: C, _ d: D)
        -> Publishers.Merge4<A, B, C, D>
    {
        .init(a, b, c, d)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher<Output, Failure>, D: Publisher<Output, Failure>, E: Publisher<Output, Failure>>(
        with c: C, _ d: D, _ e: E
    ) -> Publishers.Merge5<A, B, C, D, E> {
        .init(a, b, c, d, e)
    }

    /// Adds four more publishers to the same merge.
    @inlinable
    public func merge<
        C: Publisher<Output, Failure>, D: Publisher<Output, Failure>, E: Publisher<Output, Failure>,
        F: Publisher<Output, Failure>
    >(with c: C, _ d: D, _ e: E, _ f: F) -> Publishers.Merge6<A, B, C, D, E, F> {
        .init(a, b, c, d, e, f)
    }

    /// Adds five more publishers to the same merge.
    @inlinable
    public func merge<
        C: Publisher<Output, Failure>, D: Publisher<Output, Failure>, E: Publisher<Output, Failure>,
        F: Publisher<Output, Failure>, G: Publisher<Output, Failure>
    >(with c: C, _ d: D, _ e: E, _ f: F, _ g: G) -> Publishers.Merge7<A, B, C, D, E, F, G> {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds six more publishers to the same merge.
    @inlinable
    public func merge<
        C: Publisher<Output, Failure>, D: Publisher<Output, Failure>, E: Publisher<Output, Failure>,
        F: Publisher<Output, Failure>, G: Publisher<Output, Failure>, H: Publisher<Output, Failure>
    >(with c: C, _ d: D, _ e: E, _ f: F, _ g: G, _ h: H) -> Publishers.Merge8<A, B, C, D, E, F, G, H> {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge3 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<D: Publisher<Output, Failure>>(with d: D) -> Publishers.Merge4<A, B, C, D> {
        .init(a, b, c, d)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<D: Publisher<Output, Failure>, E: Publisher<Output, Failure>>(with d: D, _ e: E)
        -> Publishers.Merge5<A, B, C, D, E>
    {
        .init(a, b, c, d, e)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<D: Publisher<Output, Failure>, E: Publisher<Output, Failure>, F: Publisher<Output, Failure>>(
        with d: D, _ e: E, _ f: F
    ) -> Publishers.Merge6<A, B, C, D, E, F> {
        .init(a, b, c, d, e, f)
    }

    /// Adds four more publishers to the same merge.
    @inlinable
    public func merge<
        D: Publisher<Output, Failure>, E: Publisher<Output, Failure>, F: Publisher<Output, Failure>,
        G: Publisher<Output, Failure>
    >(with d: D, _ e: E, _ f: F, _ g: G) -> Publishers.Merge7<A, B, C, D, E, F, G> {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds five more publishers to the same merge.
    @inlinable
    public func merge<
        D: Publisher<Output, Failure>, E: Publisher<Output, Failure>, F: Publisher<Output, Failure>,
        G: Publisher<Output, Failure>, H: Publisher<Output, Failure>
    >(with d: D, _ e: E, _ f: F, _ g: G, _ h: H) -> Publishers.Merge8<A, B, C, D, E, F, G, H> {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge4 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<E: Publisher<Output, Failure>>(with e: E) -> Publishers.Merge5<A, B, C, D, E> {
        .init(a, b, c, d, e)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<E: Publisher<Output, Failure>, F: Publisher<Output, Failure>>(with e: E, _ f: F)
        -> Publishers.Merge6<A, B, C, D, E, F>
    {
        .init(a, b, c, d, e, f)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<E: Publisher<Output, Failure>, F: Publisher<Output, Failure>, G: Publisher<Output, Failure>>(
        with e: E, _ f: F, _ g: G
    ) -> Publishers.Merge7<A, B, C, D, E, F, G> {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds four more publishers to the same merge.
    @inlinable
    public func merge<
        E: Publisher<Output, Failure>, F: Publisher<Output, Failure>, G: Publisher<Output, Failure>,
        H: Publisher<Output, Failure>
    >(with e: E, _ f: F, _ g: G, _ h: H) -> Publishers.Merge8<A, B, C, D, E, F, G, H> {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge5 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<F: Publisher<Output, Failure>>(with f: F) -> Publishers.Merge6<A, B, C, D, E, F> {
        .init(a, b, c, d, e, f)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<F: Publisher<Output, Failure>, G: Publisher<Output, Failure>>(with f: F, _ g: G)
        -> Publishers.Merge7<A, B, C, D, E, F, G>
    {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<F: Publisher<Output, Failure>, G: Publisher<Output, Failure>, H: Publisher<Output, Failure>>(
        with f: F, _ g: G, _ h: H
    ) -> Publishers.Merge8<A, B, C, D, E, F, G, H> {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge6 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<G: Publisher<Output, Failure>>(with g: G) -> Publishers.Merge7<A, B, C, D, E, F, G> {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<G: Publisher<Output, Failure>, H: Publisher<Output, Failure>>(with g: G, _ h: H)
        -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge7 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<H: Publisher<Output, Failure>>(with h: H) -> Publishers.Merge8<A, B, C, D, E, F, G, H> {
        .init(a, b, c, d, e, f, g, h)
    }
}
