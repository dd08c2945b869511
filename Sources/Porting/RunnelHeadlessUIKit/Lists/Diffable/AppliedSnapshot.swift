import Synchronization

/// The snapshot that a diffable data source shows. Any thread may apply the next, as in UIKit.
final class AppliedSnapshot<Section: Hashable & Sendable, Item: Hashable & Sendable>: Sendable {
    typealias Snapshot = NSDiffableDataSourceSnapshot<Section, Item>

    /// A snapshot, arranged for look-ups that take constant time.
    struct Index: Sendable {
        let snapshot: Snapshot
        let items: [[Item]]
        let sections: [Section: Int]
        let paths: [Item: IndexPath]

        init(_ snapshot: Snapshot) {
            self.snapshot = snapshot.unmarked
            items = snapshot.sectionIdentifiers.map { snapshot.itemIdentifiers(inSection: $0) }
            sections = Dictionary(uniqueKeysWithValues: zip(snapshot.sectionIdentifiers, 0...))
            paths = Dictionary(
                uniqueKeysWithValues: items.enumerated().lazy.flatMap { section, items in
                    items.enumerated().lazy.map { ($1, IndexPath(item: $0, section: section)) }
                })
        }

        func section(at index: Int) -> Section? {
            items.indices.contains(index) ? snapshot.sectionIdentifiers[index] : nil
        }

        func item(at path: IndexPath) -> Item? {
            guard path.count == 2, items.indices.contains(path.section), items[path.section].indices.contains(path.item)
            else { return nil }
            return items[path.section][path.item]
        }
    }

    private let index: Mutex<Index> = Mutex(Index(Snapshot()))

    var current: Index { index.withLock { $0 } }

    /// Shows `snapshot` in the list before it returns.
    ///
    /// - Parameter isAnimated: Whether the differences are animated. With nil, the list is reloaded and keeps no cell.
    func apply<Host>(
        _ snapshot: Snapshot, to list: @escaping @MainActor () -> ListContent<Host>?, isAnimated: Bool?,
        completion: (() -> Void)?
    ) {
        let new = Index(snapshot)
        nonisolated(unsafe) let completion = completion
        let show: @MainActor () -> Void = { [self] in
            // The old items are freed outside the lock.
            let old = index.withLock { exchange(&$0, with: new) }
            let content = list()
            if isAnimated == nil {
                content?.invalidate()
            } else {
                content?.apply(Self.mapping(old, new, marks: snapshot))
            }
            guard let completion else { return }
            if let content {
                content.afterAnimation(isAnimated: isAnimated == true) { completion() }
            } else {
                runLater { completion() }
            }
        }
        if isOnMainQueue { MainActor.assumeIsolated(show) } else { DispatchQueue.main.sync(execute: show) }
    }

    private static func mapping(_ old: Index, _ new: Index, marks: Snapshot) -> ListMapping {
        let (sections, items) = (Set(marks.reloadedSectionIdentifiers), Set(marks.reloadedItemIdentifiers))
        return ListMapping(
            section: { old.section(at: $0).flatMap { sections.contains($0) ? nil : new.sections[$0] } },
            item: { path in
                guard let item = old.item(at: path), !items.contains(item),
                    old.section(at: path.section).map(sections.contains) == false
                else { return nil }
                return new.paths[item]
            }, reconfigured: marks.reconfiguredItemIdentifiers.compactMap { new.paths[$0] })
    }
}
