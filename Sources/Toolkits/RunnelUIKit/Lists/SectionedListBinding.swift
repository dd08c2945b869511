#if canImport(UIKit)
import UIKit

/// Drives a table or collection view from snapshots, and animates only what differs between them.
///
///     let list = SectionedListBinding<Trend, String, Quote>(table, title: { $0 }, cell: makeCell)
///     model.$sections.bind(to: list.sections).store(in: bag)
///
/// Changes are made in batches that UIKit accepts. While the view is in no window, it is reloaded instead.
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

    /// Takes charge of a table view.
    ///
    /// - Parameters:
    ///   - tableView: The view to drive.
    ///   - options: How snapshots are compared.
    ///   - title: The title of a section.
    ///   - cell: Dequeues a cell and shows a row in it.
    public init(
        _ tableView: UITableView,
        options: ListOptions = ListOptions(),
        title: @escaping @MainActor (Header) -> String? = { _ in nil },
        cell: @escaping @MainActor (UITableView, IndexPath, Row) -> UITableViewCell
    ) {
        let controller = RowListController<SectionID, Header, Row>(options: options)
        self.controller = controller
        adapter = TableAdapter(
            tableView,
            source: controller,
            title: { controller.section(at: $0).flatMap { title($0.header) } },
            cell: { cell($0, $1, controller.rowForCell(at: $1)) }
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
    ///   - cell: Dequeues a cell and shows a row in it.
    public init(
        _ collectionView: UICollectionView,
        options: ListOptions = ListOptions(),
        header: (@MainActor (UICollectionView, _ kind: String, IndexPath, Header) -> UICollectionReusableView)? = nil,
        cell: @escaping @MainActor (UICollectionView, IndexPath, Row) -> UICollectionViewCell
    ) {
        let controller = RowListController<SectionID, Header, Row>(options: options)
        self.controller = controller
        adapter = CollectionAdapter(
            collectionView,
            source: controller,
            header: { view, kind, path in controller.header(at: path).flatMap { header?(view, kind, path, $0) } },
            cell: { cell($0, $1, controller.rowForCell(at: $1)) }
        )
        controller.view = adapter
    }

    /// Whether a row that has changed can keep its cell, and with it the focus of a text field inside.
    ///
    ///     list.canReconfigure = { old, new in old.kind == new.kind }
    ///
    /// Return `true` if the `cell` closure dequeues the same type of cell for both values. UIKit raises an exception
    /// if it does not, and only the app can know, so by default every changed row is reloaded.
    public var canReconfigure: @MainActor (_ old: Row, _ new: Row) -> Bool {
        get { controller.canReconfigure }
        set { controller.canReconfigure = newValue }
    }

    /// Dequeues a collection view's supplementary view for which there is no header, such as a banner above the whole
    /// layout. Without it, such a view is blank.
    ///
    /// The path may have one index, on which `section` and `item` trap, and the list may have no sections.
    public var layoutSupplementaryView:
        (@MainActor (UICollectionView, _ kind: String, IndexPath) -> UICollectionReusableView)?
    {
        didSet { (adapter as? CollectionAdapter)?.layoutView = layoutSupplementaryView }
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
