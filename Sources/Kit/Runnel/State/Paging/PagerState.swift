/// What a paged list shows. It is one value, so a view never sees items and a phase that disagree.
public struct PagerState<Item> {
    /// Everything loaded so far.
    public internal(set) var items: [Item] = []
    /// What to show after the items.
    public internal(set) var phase: PagerPhase = .moreToLoad
    /// Whether the items are about to be replaced: from ``Pager/refresh()`` until its first page or its failure.
    public internal(set) var isRefreshing: Bool = false
}

extension PagerState: Equatable where Item: Equatable {}
extension PagerState: Sendable where Item: Sendable {}

/// Where a ``Pager`` has got to.
public enum PagerPhase: Sendable {
    /// There is a page to ask for with ``Pager/loadMore()``. A pager starts here.
    case moreToLoad
    /// A request is under way.
    case loading
    /// The whole list has loaded.
    case loaded
    /// The whole list has loaded, and has no items.
    case empty
    /// The last request failed. The items are kept, and ``Pager/retry()`` carries on from them.
    case failed(any Error)

    /// Why the last request failed, if it did.
    public var failure: (any Error)? {
        if case .failed(let error) = self { error } else { nil }
    }
}

extension PagerPhase: Equatable {
    /// Compares phases. Errors that are not `Equatable` are compared by type and description.
    public static func == (lhs: PagerPhase, rhs: PagerPhase) -> Bool {
        switch (lhs, rhs) {
        case (.moreToLoad, .moreToLoad), (.loading, .loading), (.loaded, .loaded), (.empty, .empty): true
        case (.failed(let left), .failed(let right)): left.matches(right)
        default: false
        }
    }
}
