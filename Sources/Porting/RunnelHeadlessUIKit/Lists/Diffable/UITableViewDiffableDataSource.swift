import RunnelHeadlessFoundation
import RunnelPortRuntime

/// Gives a table view the items of a snapshot, and keeps the cells of those that stay from one snapshot to the next.
@MainActor @preconcurrency
open class UITableViewDiffableDataSource<
    SectionIdentifierType: Hashable & Sendable, ItemIdentifierType: Hashable & Sendable
>: NSObject, UITableViewDataSource {
    /// Gives the cell for an item.
    public typealias CellProvider = (
        _ tableView: UITableView, _ indexPath: IndexPath, _ itemIdentifier: ItemIdentifierType
    ) -> UITableViewCell?

    private nonisolated let applied: AppliedSnapshot<SectionIdentifierType, ItemIdentifierType> = AppliedSnapshot()
    private weak var view: UITableView?
    private let cellProvider: CellProvider

    /// Becomes the view's data source.
    public init(tableView: UITableView, cellProvider: @escaping CellProvider) {
        (view, self.cellProvider) = (tableView, cellProvider)
        super.init()
        tableView.dataSource = self
    }

    open nonisolated func snapshot() -> NSDiffableDataSourceSnapshot<SectionIdentifierType, ItemIdentifierType> {
        applied.current.snapshot
    }

    open nonisolated func apply(
        _ snapshot: NSDiffableDataSourceSnapshot<SectionIdentifierType, ItemIdentifierType>,
        animatingDifferences: Bool = true, completion: (() -> Void)? = nil
    ) {
        applied.apply(snapshot, to: { self.view?.content }, isAnimated: animatingDifferences, completion: completion)
    }

    open nonisolated func apply(
        _ snapshot: NSDiffableDataSourceSnapshot<SectionIdentifierType, ItemIdentifierType>,
        animatingDifferences: Bool = true
    ) async {
        await withCheckedContinuation { done in
            DispatchQueue.main.async {
                self.apply(snapshot, animatingDifferences: animatingDifferences) { done.resume() }
            }
        }
    }

    open nonisolated func applySnapshotUsingReloadData(
        _ snapshot: NSDiffableDataSourceSnapshot<SectionIdentifierType, ItemIdentifierType>,
        completion: (() -> Void)? = nil
    ) {
        applied.apply(snapshot, to: { self.view?.content }, isAnimated: nil, completion: completion)
    }

    open nonisolated func applySnapshotUsingReloadData(
        _ snapshot: NSDiffableDataSourceSnapshot<SectionIdentifierType, ItemIdentifierType>
    ) async {
        await withCheckedContinuation { done in
            DispatchQueue.main.async { self.applySnapshotUsingReloadData(snapshot) { done.resume() } }
        }
    }

    open func sectionIdentifier(for index: Int) -> SectionIdentifierType? { applied.current.section(at: index) }
    open func index(for sectionIdentifier: SectionIdentifierType) -> Int? {
        applied.current.sections[sectionIdentifier]
    }
    open func itemIdentifier(for indexPath: IndexPath) -> ItemIdentifierType? { applied.current.item(at: indexPath) }
    open func indexPath(for itemIdentifier: ItemIdentifierType) -> IndexPath? { applied.current.paths[itemIdentifier] }

    // MARK: As a data source

    open func numberOfSections(in tableView: UITableView) -> Int { applied.current.items.count }

    open func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int {
        applied.current.items[section].count
    }

    open func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
        guard let item = applied.current.item(at: indexPath), let cell = cellProvider(tableView, indexPath, item) else {
            raiseException("UITableView dataSource returned a nil cell for the row at index path \(indexPath)")
        }
        return cell
    }

    open func tableView(_ tableView: UITableView, canEditRowAt indexPath: IndexPath) -> Bool {
        RunnelGap.qualify("a diffable data source was taken to let its rows be edited, which UIKit does not document")
        return true
    }

    open func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? { nil }
    open func tableView(_ tableView: UITableView, titleForFooterInSection section: Int) -> String? { nil }
    open func tableView(
        _ tableView: UITableView, commit editingStyle: UITableViewCell.EditingStyle, forRowAt indexPath: IndexPath
    ) { optionalMethod(tableView, editingStyle, indexPath) }
    open func tableView(_ tableView: UITableView, canMoveRowAt indexPath: IndexPath) -> Bool { true }
    open func tableView(
        _ tableView: UITableView, moveRowAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath
    ) {}
    open func sectionIndexTitles(for tableView: UITableView) -> [String]? { nil }
    open func tableView(_ tableView: UITableView, sectionForSectionIndexTitle title: String, at index: Int) -> Int {
        index
    }

    /// The animation for changed rows, which has no effect here.
    public var defaultRowAnimation: UITableView.RowAnimation = .automatic
}
