#if canImport(UIKit)
import UIKit

/// Passes a controller's calls to a collection view, and the view's back. Its binding owns it.
@MainActor
final class CollectionAdapter: NSObject {
    typealias MakeHeader = @MainActor (UICollectionView, _ kind: String, IndexPath) -> UICollectionReusableView?
    typealias MakeCell = @MainActor (UICollectionView, IndexPath) -> UICollectionViewCell

    /// Asked for a supplementary view when there is no section's to give.
    var layoutView: MakeHeader?

    private weak var view: UICollectionView?
    private let source: any ListSource
    private let header: MakeHeader
    private let cell: MakeCell

    init(_ view: UICollectionView, source: any ListSource, header: @escaping MakeHeader, cell: @escaping MakeCell) {
        self.view = view
        self.source = source
        self.header = header
        self.cell = cell
        super.init()
        view.dataSource = self
        view.delegate = self
    }
}

extension CollectionAdapter: RowListView {
    var isOnScreen: Bool { view?.window != nil }

    var visibleRows: [RowPath] { (view?.indexPathsForVisibleItems ?? []).compactMap(RowPath.init) }

    var selectedRows: [RowPath] { (view?.indexPathsForSelectedItems ?? []).compactMap(RowPath.init) }

    var allowsMultipleSelection: Bool {
        guard let view else { return false }
        return view.allowsMultipleSelection || (view.isEditing && view.allowsMultipleSelectionDuringEditing)
    }

    func setSelected(_ isSelected: Bool, at row: RowPath) {
        if isSelected {
            view?.selectItem(at: row.indexPath, animated: false, scrollPosition: [])
        } else {
            view?.deselectItem(at: row.indexPath, animated: false)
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
            view.deleteSections(IndexSet(sections.deletions))
            view.insertSections(IndexSet(sections.insertions))
            view.reloadSections(IndexSet(sections.updates.map(\.old)))
            for move in sections.moves { view.moveSection(move.old, toSection: move.new) }
            view.deleteItems(at: rows.deletions.map(\.indexPath))
            view.insertItems(at: rows.insertions.map(\.indexPath))
            view.reloadItems(at: updates.reloaded.map(\.indexPath))
            view.reconfigureItems(at: updates.reconfigured.map(\.indexPath))
            for move in rows.moves { view.moveItem(at: move.old.indexPath, to: move.new.indexPath) }
        } completion: { _ in
            completion()
        }
    }
}

extension CollectionAdapter: UICollectionViewDataSource {
    func numberOfSections(in collectionView: UICollectionView) -> Int {
        source.sectionCount
    }

    func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int {
        source.rowCount(inSection: section)
    }

    func collectionView(
        _ collectionView: UICollectionView, viewForSupplementaryElementOfKind kind: String, at indexPath: IndexPath
    ) -> UICollectionReusableView {
        if let view = header(collectionView, kind, indexPath) ?? layoutView?(collectionView, kind, indexPath) {
            return view
        }
        // UIKit raises an exception for a view that was not dequeued.
        let blank = "RunnelUIKit.blank"
        collectionView.register(
            UICollectionReusableView.self, forSupplementaryViewOfKind: kind, withReuseIdentifier: blank)
        return collectionView.dequeueReusableSupplementaryView(ofKind: kind, withReuseIdentifier: blank, for: indexPath)
    }

    func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath) -> UICollectionViewCell
    {
        cell(collectionView, indexPath)
    }
}

extension CollectionAdapter: UICollectionViewDelegate {
    func collectionView(_ collectionView: UICollectionView, didSelectItemAt indexPath: IndexPath) {
        source.userDidSelect(indexPath)
    }

    func collectionView(_ collectionView: UICollectionView, didDeselectItemAt indexPath: IndexPath) {
        source.userDidDeselect(indexPath)
    }

    func collectionView(
        _ collectionView: UICollectionView, willDisplay cell: UICollectionViewCell, forItemAt indexPath: IndexPath
    ) {
        source.willDisplayRow()
    }
}
#endif
