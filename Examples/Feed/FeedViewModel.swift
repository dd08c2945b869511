import Foundation
import Runnel
import ShowcaseSupport

/// One paged list over a choice of sources.
@MainActor
public final class FeedViewModel: ObservableObject {
    // Input
    @Published public var source: FeedSource

    // Output, and the actions: `loadMore()` at the end of the list, `retry()` and `refresh()`
    public let pager: Pager<FeedItem, Int>

    private let bag: CancellableBag = CancellableBag()

    public init(source: FeedSource = .paged, scheduler: AnyScheduler = .main) {
        // `$source` cannot be read until every property has a value.
        _source = Published(initialValue: source)
        pager = Pager(first: 0, query: _source.projectedValue.removeDuplicates()) { source, number in
            source.page(number, on: scheduler)
        }
        forwardChanges(of: pager).store(in: bag)
    }

    /// How the list stands, in a line to go under it.
    public var status: String {
        switch pager.phase {
        case .loading: pager.items.isEmpty ? "Loading…" : "\(count), loading…"
        case .moreToLoad: "\(count), more to load"
        case .loaded: "\(count), all loaded"
        case .empty: "This feed has no items."
        case .failed(let error): error.localizedDescription
        }
    }

    private var count: String { pager.items.count.counting("item") }
}
