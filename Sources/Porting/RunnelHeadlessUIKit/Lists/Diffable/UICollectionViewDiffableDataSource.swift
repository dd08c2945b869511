/// Gives a collection view the items of a snapshot, and keeps the cells of those that stay from one snapshot to the next.
@MainActor @preconcurrency
open class UICollectionViewDiffableDataSource<
    SectionIdentifierType: Hashable & Sendable, ItemIdentifierType: Hashable & Sendable
>: NSObject, UICollectionViewDataSource {
    /// Gives the cell for an item.
    public typealias CellProvider = (
        _ collectionView: UICollectionView, _ indexPath: IndexPath, _ itemIdentifier: ItemIdentifierType
    ) -> UICollectionViewCell?

    private nonisolated let applied: AppliedSnapshot<SectionIdentifierType, ItemIdentifierType> = AppliedSnapshot()
    private weak var view: UICollectionView?
    private let cellProvider: CellProvider

    /// Becomes the view's data source.
    public init(collectionView: UICollectionView, cellProvider: @escaping CellProvider) {
        (view, self.cellProvider) = (collectionView, cellProvider)
        super.init()
        collectionView.dataSource = self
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

    open func numberOfSections(in collectionView: UICollectionView) -> Int { applied.current.items.count }

    open func collectionView(_ collectionView: UICollectionView, numberOfItemsInSection section: Int) -> Int {
        applied.current.items[section].count
    }

    open func collectionView(_ collectionView: UICollectionView, cellForItemAt indexPath: IndexPath)
        -> UICollectionViewCell
    {
        guard let item = applied.current.item(at: indexPath), let cell = cellProvider(collectionView, indexPath, item)
        else {
            raiseException("UICollectionView dataSource returned a nil cell for the item at index path \(indexPath)")
        }
        return cell
    }

    /// Gives a header or a footer.
    public typealias SupplementaryViewProvider = (
        _ collectionView: UICollectionView, _ elementKind: String, _ indexPath: IndexPath
    ) -> UICollectionReusableView?

    /// Gives the headers and footers. If the layout has any and this is nil, the collection raises an exception.
    public var supplementaryViewProvider: SupplementaryViewProvider?

    open func collectionView(
        _ collectionView: UICollectionView, viewForSupplementaryElementOfKind kind: String, at indexPath: IndexPath
    ) -> UICollectionReusableView {
        supplementaryViewProvider?(collectionView, kind, indexPath) ?? collectionView.raiseForMissingView(ofKind: kind)
    }

    open func collectionView(_ collectionView: UICollectionView, canMoveItemAt indexPath: IndexPath) -> Bool { true }
    open func collectionView(
        _ collectionView: UICollectionView, moveItemAt sourceIndexPath: IndexPath, to destinationIndexPath: IndexPath
    ) {}
}
