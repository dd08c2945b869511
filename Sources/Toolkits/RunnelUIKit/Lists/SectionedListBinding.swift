#if canImport(UIKit)
import UIKit

/// Drives a table or collection view from snapshots, and animates only what differs between them.
///
///     let list = SectionedListBinding<Trend, String, Quote>(
///         table, title: { $0 }, reuseIdentifier: { _ in "quote" }, configure: showQuote)
///     model.$sections.bind(to: list.sections).store(in: bag)
///
/// Changes are made in batches that UIKit accepts. While the view is in no window, it is reloaded instead. A row that
/// changes keeps its cell, and so the focus of a text field in it. It gets a new cell if its reuse identifier or its
/// section's header changes, or if the snapshot has more changes than the options' `reloadThreshold`.
///
/// The binding becomes the view's data source and delegate. UIKit holds those weakly, so keep it in a property. To use a
/// delegate of your own, set it afterwards and have it call ``didSelectRow(at:)``, ``didDeselectRow(at:)`` and
/// ``willDisplayRow()``.
@MainActor
public final class SectionedListBinding<
    SectionID: Hashable & Sendable, Header: Equatable & Sendable, Row: Identifiable & Equatable & Sendable
> {
    let controller: RowListController<SectionID, Header, Row>
    private let adapter: any RowListView
    private var collectionAdapter: CollectionAdapter?

    /// Takes charge of a table view.
    ///
    /// - Parameters:
    ///   - tableView: The view to drive.
    ///   - options: How snapshots are compared.
    ///   - title: The title of a section.
    ///   - reuseIdentifier: Names a row's kind of cell, which you have registered with the view.
    ///   - configure: Shows a row in a cell, which may have shown any row before.
    public init(
        _ tableView: UITableView,
        options: ListOptions = ListOptions(),
        title: @escaping @MainActor (Header) -> String? = { _ in nil },
        reuseIdentifier: @escaping @MainActor (Row) -> String,
        configure: @escaping @MainActor (UITableViewCell, Row) -> Void
    ) {
        let controller = RowListController<SectionID, Header, Row>(options: options, reuseIdentifier: reuseIdentifier)
        self.controller = controller
        adapter = TableAdapter(
            tableView,
            source: controller,
            title: { controller.section(at: $0).flatMap { title($0.header) } },
            cell: { view, path in
                let (identifier, row) = controller.cell(at: path)
                let cell = view.dequeueReusableCell(withIdentifier: identifier, for: path)
                configure(cell, row)
                return cell
            }
        )
        controller.view = adapter
    }

    /// Takes charge of a collection view.
    ///
    /// - Parameters:
    ///   - collectionView: The view to drive.
    ///   - options: How snapshots are compared.
    ///   - header: Dequeues a section's supplementary view of the given kind, and shows the header in it. It is needed
    ///     only if the layout has such views. See also ``layoutSupplementaryView``.
    ///   - reuseIdentifier: Names a row's kind of cell, which you have registered with the view.
    ///   - configure: Shows a row in a cell, which may have shown any row before.
    public init(
        _ collectionView: UICollectionView,
        options: ListOptions = ListOptions(),
        header: (@MainActor (UICollectionView, _ kind: String, IndexPath, Header) -> UICollectionReusableView)? = nil,
        reuseIdentifier: @escaping @MainActor (Row) -> String,
        configure: @escaping @MainActor (UICollectionViewCell, Row) -> Void
    ) {
        let controller = RowListController<SectionID, Header, Row>(options: options, reuseIdentifier: reuseIdentifier)
        self.controller = controller
        let adapter = CollectionAdapter(
            collectionView,
            source: controller,
            header: { view, kind, path in controller.header(at: path).flatMap { header?(view, kind, path, $0) } },
            cell: { view, path in
                let (identifier, row) = controller.cell(at: path)
                let cell = view.dequeueReusableCell(withReuseIdentifier: identifier, for: path)
                configure(cell, row)
                return cell
            }
        )
        (self.adapter, collectionAdapter, controller.view) = (adapter, adapter, adapter)
    }

    /// Dequeues a collection view's supplementary view for which there is no header, such as a banner above the whole
    /// layout. Without it, such a view is blank.
    ///
    /// The path may have one index, on which `section` and `item` trap, and the list may have no sections.
    public var layoutSupplementaryView:
        (@MainActor (UICollectionView, _ kind: String, IndexPath) -> UICollectionReusableView)?
    {
        didSet { collectionAdapter?.layoutView = layoutSupplementaryView }
    }

    /// Shows each snapshot that it is given.
    public var sections: Binder<[ListSection<SectionID, Header, Row>], Never> {
        Binder(controller) { controller, sections in controller.show(sections) }
    }

    /// The id of the selected row. The selection follows its row through moves and reloads, and waits for a row that
    /// has left the list to return.
    public var selection: ControlProperty<Row.ID?> { controller.selection }

    /// The ids of the selected rows, in a view that allows several. They follow their rows as ``selection`` does.
    ///
    /// The ids of rows that have left the list are kept, so a user can pick some, search, and pick more.
    public var selectedIDs: ControlProperty<Set<Row.ID>> { controller.selectedIDs }

    /// Publishes a row each time the user taps it, even if it is selected already, unless the tap deselects it.
    public var activations: AnyPublisher<Row, Never> { controller.activations }

    /// Publishes when at most half a screenful of rows is left past the view, after scrolling and after each snapshot.
    ///
    /// A list that is empty or too short to scroll is near its end, so binding this to `Pager.loadMore()` fills the view.
    public var nearEnd: AnyPublisher<Void, Never> { controller.nearEnd }

    /// Returns the row that the view has at `indexPath`. The view model's list may be ahead of it.
    public func row(at indexPath: IndexPath) -> Row? {
        controller.row(at: indexPath)
    }

    /// Feeds ``selection`` and ``activations`` from a delegate of your own.
    public func didSelectRow(at indexPath: IndexPath) {
        controller.userDidSelect(indexPath)
    }

    /// Feeds ``selectedIDs`` from a delegate of your own.
    public func didDeselectRow(at indexPath: IndexPath) {
        controller.userDidDeselect(indexPath)
    }

    /// Feeds ``nearEnd`` from a delegate of your own.
    public func willDisplayRow() {
        controller.willDisplayRow()
    }
}
#endif
