#if canImport(UIKit)
import UIKit

/// Passes a controller's calls to a table view, and the view's back. Its binding owns it.
@MainActor
final class TableAdapter: NSObject {
    private weak var view: UITableView?
    private let source: any ListSource
    private let title: @MainActor (Int) -> String?
    private let cell: @MainActor (UITableView, IndexPath) -> UITableViewCell

    init(
        _ view: UITableView,
        source: any ListSource,
        title: @escaping @MainActor (Int) -> String?,
        cell: @escaping @MainActor (UITableView, IndexPath) -> UITableViewCell
    ) {
        self.view = view
        self.source = source
        self.title = title
        self.cell = cell
        super.init()
        view.dataSource = self
        view.delegate = self
    }
}

extension TableAdapter: RowListView {
    var isOnScreen: Bool { view?.window != nil }

    var visibleRows: [RowPath] { (view?.indexPathsForVisibleRows ?? []).compactMap(RowPath.init) }

    var selectedRows: [RowPath] { (view?.indexPathsForSelectedRows ?? []).compactMap(RowPath.init) }

    var allowsMultipleSelection: Bool {
        guard let view else { return false }
        return view.isEditing ? view.allowsMultipleSelectionDuringEditing : view.allowsMultipleSelection
    }

    func setSelected(_ isSelected: Bool, at row: RowPath) {
        if isSelected {
            view?.selectRow(at: row.indexPath, animated: false, scrollPosition: .none)
        } else {
            view?.deselectRow(at: row.indexPath, animated: false)
        }
    }

    func reload() {
        view?.reloadData()
    }

    func performBatch(
        _ changes: SectionedChangeset,
        commit: @escaping @MainActor () -> RowUpdates,
        completion: @escaping @MainActor () -> Void
    ) {
        guard let view else { return completion() }
        let (sections, rows) = (changes.sections, changes.rows)
        view.performBatchUpdates {
            let updates = commit()
            view.deleteSections(IndexSet(sections.deletions), with: .fade)
            view.insertSections(IndexSet(sections.insertions), with: .fade)
            view.reloadSections(IndexSet(sections.updates.map(\.old)), with: .none)
            for move in sections.moves { view.moveSection(move.old, toSection: move.new) }
            view.deleteRows(at: rows.deletions.map(\.indexPath), with: .fade)
            view.insertRows(at: rows.insertions.map(\.indexPath), with: .fade)
            view.reloadRows(at: updates.reloaded.map(\.indexPath), with: .none)
            view.reconfigureRows(at: updates.reconfigured.map(\.indexPath))
            for move in rows.moves { view.moveRow(at: move.old.indexPath, to: move.new.indexPath) }
        } completion: { _ in
            completion()
        }
    }
}

extension TableAdapter: UITableViewDataSource {
    func numberOfSections(in tableView: UITableView) -> Int {
        source.sectionCount
    }

    func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int {
        source.rowCount(inSection: section)
    }

    func tableView(_ tableView: UITableView, titleForHeaderInSection section: Int) -> String? {
        title(section)
    }

    func tableView(_ tableView: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell {
        cell(tableView, indexPath)
    }
}

extension TableAdapter: UITableViewDelegate {
    func tableView(_ tableView: UITableView, didSelectRowAt indexPath: IndexPath) {
        source.userDidSelect(indexPath)
    }

    func tableView(_ tableView: UITableView, didDeselectRowAt indexPath: IndexPath) {
        source.userDidDeselect(indexPath)
    }

    func tableView(_ tableView: UITableView, willDisplay cell: UITableViewCell, forRowAt indexPath: IndexPath) {
        source.willDisplayRow()
    }
}
#endif
