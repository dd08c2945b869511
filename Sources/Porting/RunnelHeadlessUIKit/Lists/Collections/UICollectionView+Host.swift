extension UICollectionView: ListHost {
    /// The collection view whose data source is making a cell right now. A registration that is made meanwhile is a
    /// mistake in the app.
    private(set) static var askingForCell: UICollectionView?

    static var noun: String { "item" }

    var metrics: ListMetrics { collectionViewLayout.metrics(in: assumedSize) }
    var hasDiffableSource: Bool { dataSource is any DiffableSource }

    func askForCounts() -> [Int] {
        guard let dataSource else { return [] }
        return (0..<dataSource.numberOfSections(in: self)).map {
            dataSource.collectionView(self, numberOfItemsInSection: $0)
        }
    }

    func askForCell(at path: IndexPath) -> UICollectionViewCell? {
        let outer = exchange(&Self.askingForCell, with: self)
        defer { Self.askingForCell = outer }
        return (dataSource?.collectionView(self, cellForItemAt: path)).map(dequeued)
    }

    func willDisplay(_ cell: UICollectionViewCell, at path: IndexPath) {
        delegate?.collectionView(self, willDisplay: cell, forItemAt: path)
    }

    func didEndDisplaying(_ cell: UICollectionViewCell, at path: IndexPath) {
        delegate?.collectionView(self, didEndDisplaying: cell, forItemAt: path)
    }

    func supplements(ofSection section: Int?) -> [Supplement] { collectionViewLayout.supplements(ofSection: section) }

    func askForView(of supplement: Supplement) -> UIView? {
        (dataSource?.collectionView(self, viewForSupplementaryElementOfKind: supplement.kind, at: supplement.indexPath))
            .map(dequeued)
    }

    func willDisplay(_ view: UIView, as supplement: Supplement) {
        guard let view = view as? UICollectionReusableView else { return }
        delegate?.collectionView(
            self, willDisplaySupplementaryView: view, forElementKind: supplement.kind, at: supplement.indexPath)
    }

    func didEndDisplaying(_ view: UIView, as supplement: Supplement) {
        guard let view = view as? UICollectionReusableView else { return }
        delegate?.collectionView(
            self, didEndDisplayingSupplementaryView: view, forElementOfKind: supplement.kind, at: supplement.indexPath)
        queue(ofKind: supplement.kind).enqueue(view)
    }

    func prefetch(_ paths: [IndexPath]) {
        if isPrefetchingEnabled { prefetchDataSource?.collectionView(self, prefetchItemsAt: paths) }
    }

    func cancelPrefetching(_ paths: [IndexPath]) {
        if isPrefetchingEnabled { prefetchDataSource?.collectionView(self, cancelPrefetchingForItemsAt: paths) }
    }

    private func dequeued<View: UICollectionReusableView>(_ view: View) -> View {
        guard view.reuseIdentifier == nil else { return view }
        raiseException(
            "the \(type(of: view)) that the data source returned does not have a reuseIdentifier - views must be dequeued"
        )
    }
}
