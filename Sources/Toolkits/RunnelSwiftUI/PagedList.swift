#if canImport(SwiftUI)
import SwiftUI

/// A list of a `Pager`'s items that loads the next page when its end comes into view, and refreshes on a pull.
///
///     PagedList(model.pager) { item in Text(item.text) } empty: { Text("Nothing here yet.") }
///
/// The last row shows progress, the empty view, or the failure with a Retry button. The list asks for the first page.
/// If there are pages before the items, a first row offers them.
public struct PagedList<Item: Identifiable, Cursor, Row: View, Placeholder: View>: View {
    @ObservedObject private var pager: Pager<Item, Cursor>
    private let row: (Item) -> Row
    private let empty: Placeholder

    /// Makes a list that observes `pager`.
    ///
    /// - Parameters:
    ///   - pager: Where the items come from.
    ///   - row: Shows an item.
    ///   - empty: What to show once the list has loaded and has no items.
    public init(
        _ pager: Pager<Item, Cursor>,
        @ViewBuilder row: @escaping (Item) -> Row,
        @ViewBuilder empty: () -> Placeholder
    ) {
        _pager = ObservedObject(wrappedValue: pager)
        self.row = row
        self.empty = empty()
    }

    /// The items, then the phase.
    public var body: some View {
        List {
            if pager.state.previousPhase != .loaded { firstRow.frame(maxWidth: .infinity) }
            ForEach(pager.items) { item in row(item) }
            // A new identity after each page, so that a row which never left the screen appears, and asks, again.
            lastRow.frame(maxWidth: .infinity).id(LastRowID(itemCount: pager.items.count))
        }
        .refreshable { await pager.refreshAndWait() }
    }

    /// A button, because a list opens at its top: loading on sight would fetch every earlier page at once.
    @ViewBuilder
    private var firstRow: some View {
        switch pager.state.previousPhase {
        case .moreToLoad: Button("Show Earlier") { pager.loadPrevious() }
        case .loading: ProgressView()
        case .loaded, .empty: EmptyView()
        case .failed(let error): FailureView(error: error) { pager.retry() }
        }
    }

    @ViewBuilder
    private var lastRow: some View {
        switch pager.phase {
        case .moreToLoad: ProgressView().onAppear { pager.loadMore() }
        case .loading: ProgressView()
        case .loaded: EmptyView()
        case .empty: empty
        case .failed(let error): FailureView(error: error) { pager.retry() }
        }
    }
}

/// A type of its own, so that it equals no item's id.
private struct LastRowID: Hashable {
    let itemCount: Int
}
#endif
