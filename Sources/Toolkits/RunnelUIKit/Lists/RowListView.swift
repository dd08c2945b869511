import Foundation

/// What a ``RowListController`` needs of a table or collection view.
@MainActor
protocol RowListView: AnyObject {
    var isOnScreen: Bool { get }
    var visibleRows: [RowPath] { get }
    var selectedRows: [RowPath] { get }
    /// Whether a tap toggles its row, and leaves the others as they are.
    var allowsMultipleSelection: Bool { get }

    /// It is not reported back as the user's choice.
    func setSelected(_ isSelected: Bool, at row: RowPath)
    func reload()

    /// As for a `BatchListAdapter`, but `commit` also says how to make the batch's row updates.
    func performBatch(
        _ changes: SectionedChangeset,
        commit: @escaping @MainActor () -> RowUpdates,
        completion: @escaping @MainActor () -> Void
    )
}

/// The changed rows of one batch.
struct RowUpdates: Equatable {
    /// These keep their cells, and so the keyboard focus.
    var reconfigured: [RowPath] = []
    /// These get new cells.
    var reloaded: [RowPath] = []
}

/// A ``RowListController`` without its generic parameters, which Objective-C data sources are better off without.
@MainActor
protocol ListSource: AnyObject {
    var sectionCount: Int { get }

    func rowCount(inSection section: Int) -> Int
    func userDidSelect(_ indexPath: IndexPath)
    func userDidDeselect(_ indexPath: IndexPath)
    func willDisplayRow()
}

extension RowPath {
    /// Fails unless the path has two indices. UIKit's own `section` and `item` trap on any other.
    init?(_ indexPath: IndexPath) {
        guard indexPath.count == 2 else { return nil }
        self.init(section: indexPath[0], row: indexPath[1])
    }

    var indexPath: IndexPath { [section, row] }
}
