extension UICollectionView {
    /// A class of cell, and how to configure one for an item.
    @MainActor @preconcurrency
    public struct CellRegistration<Cell: UICollectionViewCell, Item> {
        /// Configures a cell.
        public typealias Handler = (_ cell: Cell, _ indexPath: IndexPath, _ itemIdentifier: Item) -> Void

        fileprivate let identifier: String = UUID().uuidString
        fileprivate weak var viewAskingAtInit: UICollectionView? = .askingForCell
        fileprivate var nib: UINib?
        fileprivate let handler: Handler

        /// Registers the class.
        public init(handler: @escaping Handler) { self.handler = handler }

        /// Registers a nib that holds the cell.
        public init(cellNib: UINib, handler: @escaping Handler) { (nib, self.handler) = (cellNib, handler) }
    }

    /// A class of header or footer, and how to configure one.
    @MainActor @preconcurrency
    public struct SupplementaryRegistration<Supplementary: UICollectionReusableView> {
        /// Configures a view.
        public typealias Handler = (_ supplementaryView: Supplementary, _ elementKind: String, _ indexPath: IndexPath)
            -> Void

        fileprivate let identifier: String = UUID().uuidString
        fileprivate let kind: String
        fileprivate var nib: UINib?
        fileprivate let handler: Handler

        /// Registers the class.
        public init(elementKind: String, handler: @escaping Handler) { (kind, self.handler) = (elementKind, handler) }

        /// Registers a nib that holds the view.
        public init(supplementaryNib: UINib, elementKind: String, handler: @escaping Handler) {
            (nib, kind, self.handler) = (supplementaryNib, elementKind, handler)
        }
    }

    /// Dequeues a cell, and configures it unless `item` is nil.
    public func dequeueConfiguredReusableCell<Cell, Item>(
        using registration: CellRegistration<Cell, Item>, for indexPath: IndexPath, item: Item?
    ) -> Cell {
        if registration.viewAskingAtInit === self {
            raiseException(
                "Attempted to dequeue a cell using a registration that was created inside the data source's request for "
                    + "a cell, as a lazy one is.")
        }
        content.cellQueue.registerOnce(registration.nib, or: Cell.self, for: registration.identifier)
        let cell = dequeueReusableCell(withReuseIdentifier: registration.identifier, for: indexPath) as! Cell
        if let item { registration.handler(cell, indexPath, item) }
        return cell
    }

    /// Dequeues a header or a footer, and configures it.
    public func dequeueConfiguredReusableSupplementary<Supplementary>(
        using registration: SupplementaryRegistration<Supplementary>, for indexPath: IndexPath
    ) -> Supplementary {
        let (kind, identifier) = (registration.kind, registration.identifier)
        queue(ofKind: kind).registerOnce(registration.nib, or: Supplementary.self, for: identifier)
        let view =
            dequeueReusableSupplementaryView(ofKind: kind, withReuseIdentifier: identifier, for: indexPath)
            as! Supplementary
        registration.handler(view, kind, indexPath)
        return view
    }
}

extension ReuseQueue {
    fileprivate func registerOnce(_ nib: UINib?, or viewClass: AnyClass, for identifier: String) {
        guard !isRegistered(identifier) else { return }
        if let nib { register(nib, for: identifier) } else { register(viewClass, for: identifier) { $0.makeView() } }
    }
}
