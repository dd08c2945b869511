/// What a table or a collection view does for its `ListContent`: it talks to the data source and the delegate.
@MainActor
protocol ListHost: UIScrollView {
    associatedtype Cell: ListCell

    /// "row" or "item", for exceptions.
    static var noun: String { get }
    var metrics: ListMetrics { get }
    var hasDiffableSource: Bool { get }

    func askForCounts() -> [Int]
    func askForCell(at path: IndexPath) -> Cell?
    func willDisplay(_ cell: Cell, at path: IndexPath)
    func didEndDisplaying(_ cell: Cell, at path: IndexPath)

    /// The headers and footers that a section may have. Nil asks for those of the whole list.
    func supplements(ofSection section: Int?) -> [Supplement]
    func askForView(of supplement: Supplement) -> UIView?
    func willDisplay(_ view: UIView, as supplement: Supplement)
    func didEndDisplaying(_ view: UIView, as supplement: Supplement)

    func prefetch(_ paths: [IndexPath])
    func cancelPrefetching(_ paths: [IndexPath])
}

/// A data source that makes all of its list's changes itself.
protocol DiffableSource {}

extension UITableViewDiffableDataSource: DiffableSource {}
extension UICollectionViewDiffableDataSource: DiffableSource {}

/// A table's or a collection's cell.
@MainActor
protocol ListCell: ReusableView {
    var isSelected: Bool { get set }
    var configurationState: UICellConfigurationState { get }
    var contentConfiguration: (any UIContentConfiguration)? { get set }
    var automaticallyUpdatesContentConfiguration: Bool { get }

    func updateConfiguration(using state: UICellConfigurationState)
}

/// The place of a header or a footer.
struct Supplement: Hashable {
    let kind: String
    /// It is nil for one of the whole list.
    var section: Int?
    let isFooter: Bool

    var indexPath: IndexPath { section.map { IndexPath(item: 0, section: $0) } ?? IndexPath(index: 0) }
}

/// The sizes that a list assumes in place of layout: every line of items has the same length, and headers take no room.
struct ListMetrics {
    var lineLength: CGFloat = 44
    var itemsPerLine: Int = 1
    var isHorizontal: Bool = false
}
