// Merging into a merge widens it, so that values pass through one stage however the calls are grouped.

extension Publishers.Merge {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<C: Publisher>(with c: C) -> Publishers.Merge3<A, B, C>
    where C.Output == A.Output, C.Failure == A.Failure {
        .init(a, b, c)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher, D: Publisher>(with c: C, _ d: D) -> Publishers.Merge4<A, B, C, D>
    where C.Output == A.Output, C.Failure == A.Failure, D.Output == A.Output, D.Failure == A.Failure {
        .init(a, b, c, d)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher, D: Publisher, E: Publisher>(with c: C, _ d: D, _ e: E)
        -> Publishers.Merge5<A, B, C, D, E>
    where
        C.Output == A.Output, C.Failure == A.Failure, D.Output == A.Output, D.Failure == A.Failure,
        E.Output == A.Output, E.Failure == A.Failure
    {
        .init(a, b, c, d, e)
    }

    /// Adds four more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher, D: Publisher, E: Publisher, F: Publisher>(with c: C, _ d: D, _ e: E, _ f: F)
        -> Publishers.Merge6<A, B, C, D, E, F>
    where
        C.Output == A.Output, C.Failure == A.Failure, D.Output == A.Output, D.Failure == A.Failure,
        E.Output == A.Output, E.Failure == A.Failure, F.Output == A.Output, F.Failure == A.Failure
    {
        .init(a, b, c, d, e, f)
    }

    /// Adds five more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher, D: Publisher, E: Publisher, F: Publisher, G: Publisher>(
        with c: C, _ d: D, _ e: E, _ f: F, _ g: G
    ) -> Publishers.Merge7<A, B, C, D, E, F, G>
    where
        C.Output == A.Output, C.Failure == A.Failure, D.Output == A.Output, D.Failure == A.Failure,
        E.Output == A.Output, E.Failure == A.Failure, F.Output == A.Output, F.Failure == A.Failure,
        G.Output == A.Output, G.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds six more publishers to the same merge.
    @inlinable
    public func merge<C: Publisher, D: Publisher, E: Publisher, F: Publisher, G: Publisher, H: Publisher>(
        with c: C, _ d: D, _ e: E, _ f: F, _ g: G, _ h: H
    ) -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    where
        C.Output == A.Output, C.Failure == A.Failure, D.Output == A.Output, D.Failure == A.Failure,
        E.Output == A.Output, E.Failure == A.Failure, F.Output == A.Output, F.Failure == A.Failure,
        G.Output == A.Output, G.Failure == A.Failure, H.Output == A.Output, H.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge3 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<D: Publisher>(with d: D) -> Publishers.Merge4<A, B, C, D>
    where D.Output == A.Output, D.Failure == A.Failure {
        .init(a, b, c, d)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<D: Publisher, E: Publisher>(with d: D, _ e: E) -> Publishers.Merge5<A, B, C, D, E>
    where D.Output == A.Output, D.Failure == A.Failure, E.Output == A.Output, E.Failure == A.Failure {
        .init(a, b, c, d, e)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<D: Publisher, E: Publisher, F: Publisher>(with d: D, _ e: E, _ f: F)
        -> Publishers.Merge6<A, B, C, D, E, F>
    where
        D.Output == A.Output, D.Failure == A.Failure, E.Output == A.Output, E.Failure == A.Failure,
        F.Output == A.Output, F.Failure == A.Failure
    {
        .init(a, b, c, d, e, f)
    }

    /// Adds four more publishers to the same merge.
    @inlinable
    public func merge<D: Publisher, E: Publisher, F: Publisher, G: Publisher>(with d: D, _ e: E, _ f: F, _ g: G)
        -> Publishers.Merge7<A, B, C, D, E, F, G>
    where
        D.Output == A.Output, D.Failure == A.Failure, E.Output == A.Output, E.Failure == A.Failure,
        F.Output == A.Output, F.Failure == A.Failure, G.Output == A.Output, G.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds five more publishers to the same merge.
    @inlinable
    public func merge<D: Publisher, E: Publisher, F: Publisher, G: Publisher, H: Publisher>(
        with d: D, _ e: E, _ f: F, _ g: G, _ h: H
    ) -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    where
        D.Output == A.Output, D.Failure == A.Failure, E.Output == A.Output, E.Failure == A.Failure,
        F.Output == A.Output, F.Failure == A.Failure, G.Output == A.Output, G.Failure == A.Failure,
        H.Output == A.Output, H.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge4 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<E: Publisher>(with e: E) -> Publishers.Merge5<A, B, C, D, E>
    where E.Output == A.Output, E.Failure == A.Failure {
        .init(a, b, c, d, e)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<E: Publisher, F: Publisher>(with e: E, _ f: F) -> Publishers.Merge6<A, B, C, D, E, F>
    where E.Output == A.Output, E.Failure == A.Failure, F.Output == A.Output, F.Failure == A.Failure {
        .init(a, b, c, d, e, f)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<E: Publisher, F: Publisher, G: Publisher>(with e: E, _ f: F, _ g: G)
        -> Publishers.Merge7<A, B, C, D, E, F, G>
    where
        E.Output == A.Output, E.Failure == A.Failure, F.Output == A.Output, F.Failure == A.Failure,
        G.Output == A.Output, G.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds four more publishers to the same merge.
    @inlinable
    public func merge<E: Publisher, F: Publisher, G: Publisher, H: Publisher>(with e: E, _ f: F, _ g: G, _ h: H)
        -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    where
        E.Output == A.Output, E.Failure == A.Failure, F.Output == A.Output, F.Failure == A.Failure,
        G.Output == A.Output, G.Failure == A.Failure, H.Output == A.Output, H.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge5 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<F: Publisher>(with f: F) -> Publishers.Merge6<A, B, C, D, E, F>
    where F.Output == A.Output, F.Failure == A.Failure {
        .init(a, b, c, d, e, f)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<F: Publisher, G: Publisher>(with f: F, _ g: G) -> Publishers.Merge7<A, B, C, D, E, F, G>
    where F.Output == A.Output, F.Failure == A.Failure, G.Output == A.Output, G.Failure == A.Failure {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds three more publishers to the same merge.
    @inlinable
    public func merge<F: Publisher, G: Publisher, H: Publisher>(with f: F, _ g: G, _ h: H)
        -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    where
        F.Output == A.Output, F.Failure == A.Failure, G.Output == A.Output, G.Failure == A.Failure,
        H.Output == A.Output, H.Failure == A.Failure
    {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge6 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<G: Publisher>(with g: G) -> Publishers.Merge7<A, B, C, D, E, F, G>
    where G.Output == A.Output, G.Failure == A.Failure {
        .init(a, b, c, d, e, f, g)
    }

    /// Adds two more publishers to the same merge.
    @inlinable
    public func merge<G: Publisher, H: Publisher>(with g: G, _ h: H) -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    where G.Output == A.Output, G.Failure == A.Failure, H.Output == A.Output, H.Failure == A.Failure {
        .init(a, b, c, d, e, f, g, h)
    }
}

extension Publishers.Merge7 {
    /// Adds one more publisher to the same merge.
    @inlinable
    public func merge<H: Publisher>(with h: H) -> Publishers.Merge8<A, B, C, D, E, F, G, H>
    where H.Output == A.Output, H.Failure == A.Failure {
        .init(a, b, c, d, e, f, g, h)
    }
}
