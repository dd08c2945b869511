/// A collection of items, of which only those on the screen have cells.
open class UICollectionView: UIScrollView {
    /// Makes a collection view.
    public init(frame: CGRect, collectionViewLayout layout: UICollectionViewLayout) {
        collectionViewLayout = layout
        super.init(frame: frame)
        layout.collectionView = self
    }

    /// Makes a collection view from a storyboard or a nib.
    public required init?(coder: NSCoder) {
        collectionViewLayout = UICollectionViewFlowLayout()
        super.init(coder: coder)
        collectionViewLayout.collectionView = self
    }

    /// Raises an exception, as UIKit does.
    public override convenience init(frame: CGRect) {
        raiseException(
            "UICollectionView must be initialized with a non-nil layout parameter", name: "NSInvalidArgumentException")
    }

    private(set) lazy var content: ListContent<UICollectionView> = ListContent(self)
    private var supplementQueues: [String: ReuseQueue<UICollectionReusableView>] = [:]

    open weak var dataSource: (any UICollectionViewDataSource)? {
        didSet { if dataSource !== oldValue { content.invalidate() } }
    }
    open weak var delegate: (any UICollectionViewDelegate)? { didSet { scrollDelegate = delegate } }
    open weak var prefetchDataSource: (any UICollectionViewDataSourcePrefetching)?
    @_MainThread open var isPrefetchingEnabled: Bool = true
    @_MainThread open var backgroundView: UIView? { didSet { replace(oldValue, with: backgroundView, at: 0) } }

    @_MainThread open var collectionViewLayout: UICollectionViewLayout {
        didSet {
            collectionViewLayout.collectionView = self
            setNeedsLayout()
        }
    }

    open func setCollectionViewLayout(_ layout: UICollectionViewLayout, animated: Bool) {
        collectionViewLayout = layout
    }

    // MARK: Reuse

    func queue(ofKind kind: String) -> ReuseQueue<UICollectionReusableView> {
        let queue = supplementQueues[kind] ?? ReuseQueue()
        supplementQueues[kind] = queue
        return queue
    }

    open func register(_ cellClass: AnyClass?, forCellWithReuseIdentifier identifier: String) {
        content.cellQueue.register(cellClass, for: identifier) { $0.makeView() }
    }

    open func register(_ nib: UINib?, forCellWithReuseIdentifier identifier: String) {
        content.cellQueue.register(nib, for: identifier)
    }

    open func register(
        _ viewClass: AnyClass?, forSupplementaryViewOfKind elementKind: String, withReuseIdentifier identifier: String
    ) {
        queue(ofKind: elementKind).register(viewClass, for: identifier) { $0.makeView() }
    }

    open func register(_ nib: UINib?, forSupplementaryViewOfKind kind: String, withReuseIdentifier identifier: String) {
        queue(ofKind: kind).register(nib, for: identifier)
    }

    open func dequeueReusableCell(withReuseIdentifier identifier: String, for indexPath: IndexPath)
        -> UICollectionViewCell
    {
        content.cellBeingReconfigured(identifier) ?? content.cellQueue.dequeue(identifier, orRaiseFor: "a cell")
    }

    open func dequeueReusableSupplementaryView(
        ofKind elementKind: String, withReuseIdentifier identifier: String, for indexPath: IndexPath
    ) -> UICollectionReusableView {
        queue(ofKind: elementKind).dequeue(identifier, orRaiseFor: "a view of kind \(elementKind)")
    }

    // MARK: Items

    open var numberOfSections: Int { checked(content.counts.items.count) }
    open var visibleCells: [UICollectionViewCell] { checked(content.visiblePaths.compactMap { content.cells[$0] }) }
    open var indexPathsForVisibleItems: [IndexPath] { checked(content.visiblePaths) }

    open func numberOfItems(inSection section: Int) -> Int { content.count(inSection: section) }
    open func cellForItem(at indexPath: IndexPath) -> UICollectionViewCell? { content.visibleCell(at: indexPath) }
    open func indexPath(for cell: UICollectionViewCell) -> IndexPath? { content.path(of: cell) }

    open func supplementaryView(forElementKind elementKind: String, at indexPath: IndexPath)
        -> UICollectionReusableView?
    {
        content.layOut()
        let found = content.supplementViews.first { $0.key.kind == elementKind && $0.key.indexPath == indexPath }
        return found?.value as? UICollectionReusableView
    }

    open func scrollToItem(at indexPath: IndexPath, at scrollPosition: ScrollPosition, animated: Bool) {
        let places: [(ScrollPosition, CGFloat)] = [
            ([.top, .left], 0), ([.centeredVertically, .centeredHorizontally], 0.5), ([.bottom, .right], 1),
        ]
        content.scroll(
            to: indexPath, at: places.first { !$0.0.isDisjoint(with: scrollPosition) }?.1, animated: animated)
    }

    // MARK: Updates

    /// It asks the data source for nothing until the next layout.
    open func reloadData() { content.invalidate() }

    open func performBatchUpdates(_ updates: (() -> Void)?, completion: ((Bool) -> Void)? = nil) {
        content.performBatch(updates, completion: completion)
    }

    open func insertSections(_ sections: IndexSet) { change { $0.sections.inserted.formUnion(sections) } }
    open func deleteSections(_ sections: IndexSet) { change { $0.sections.deleted.formUnion(sections) } }
    open func reloadSections(_ sections: IndexSet) { change { $0.sections.reloaded.formUnion(sections) } }
    open func insertItems(at indexPaths: [IndexPath]) { change { $0.items.inserted.formUnion(indexPaths) } }
    open func deleteItems(at indexPaths: [IndexPath]) { change { $0.items.deleted.formUnion(indexPaths) } }
    open func reloadItems(at indexPaths: [IndexPath]) { change { $0.items.reloaded.formUnion(indexPaths) } }
    open func reconfigureItems(at indexPaths: [IndexPath]) { change { $0.reconfigured.formUnion(indexPaths) } }

    open func moveSection(_ section: Int, toSection newSection: Int) {
        change { $0.sections.moves.append((section, newSection)) }
    }

    open func moveItem(at indexPath: IndexPath, to newIndexPath: IndexPath) {
        change { $0.items.moves.append((indexPath, newIndexPath)) }
    }

    /// Makes a batch of one change. Unlike a table, a collection first finishes any reload that is due. If the data
    /// source already has the change by then, the change counts twice and raises an exception, as in UIKit.
    private func change(_ edit: (inout BatchUpdate) -> Void) {
        content.beginBatch()
        content.change(edit)
        content.endBatch()
    }

    // MARK: Selecting and editing

    @_MainThread open var allowsSelection: Bool = true
    @_MainThread open var allowsSelectionDuringEditing: Bool = false
    @_MainThread open var allowsMultipleSelection: Bool = false
    @_MainThread open var allowsMultipleSelectionDuringEditing: Bool = false
    @_MainThread open var isEditing: Bool = false {
        didSet { for cell in content.cells.values { cell.setNeedsUpdateConfiguration() } }
    }
    open var indexPathsForSelectedItems: [IndexPath]? { checked(content.selection) }

    /// The delegate is not told.
    open func selectItem(at indexPath: IndexPath?, animated: Bool, scrollPosition: ScrollPosition) {
        checkThread()
        guard allowsSelection else { return }
        content.select(indexPath, keepingOthers: selectsMany)
        if let indexPath, !scrollPosition.isEmpty {
            scrollToItem(at: indexPath, at: scrollPosition, animated: animated)
        }
    }

    open func deselectItem(at indexPath: IndexPath, animated: Bool) {
        checkThread()
        content.deselect(indexPath)
    }

    // MARK: As a scroll view

    open override var contentSize: CGSize {
        get { content.size }
        set {}
    }

    open override func layoutSubviews() { content.layOut() }

    override var assumedContentHeight: CGFloat { metrics.isHorizontal ? 0 : content.length }

    override func describe(_ element: inout ScreenElement) {
        element.kind = "collection"
        content.arrange(&element.children)
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UICollectionView {
    public struct ScrollPosition: OptionSet, Sendable {
        public static let top: Self = Self(rawValue: 1 << 0)
        public static let centeredVertically: Self = Self(rawValue: 1 << 1)
        public static let bottom: Self = Self(rawValue: 1 << 2)
        public static let left: Self = Self(rawValue: 1 << 3)
        public static let centeredHorizontally: Self = Self(rawValue: 1 << 4)
        public static let right: Self = Self(rawValue: 1 << 5)

        public let rawValue: UInt
        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    public enum ScrollDirection: Int, Sendable {
        case vertical, horizontal
    }

    public nonisolated static let elementKindSectionHeader: String = "UICollectionElementKindSectionHeader"
    public nonisolated static let elementKindSectionFooter: String = "UICollectionElementKindSectionFooter"
}
