import RunnelPortRuntime

/// All that tables and collections share: counts, batches, the selection, and the views of one screenful.
@MainActor
final class ListContent<Host: ListHost> {
    let cellQueue: ReuseQueue<Host.Cell> = ReuseQueue()
    private(set) var cells: [IndexPath: Host.Cell] = [:]
    private(set) var supplementViews: [Supplement: UIView] = [:]

    private unowned let host: Host
    /// Nil until the data source has been asked.
    private var knownCounts: ListCounts?
    private var selectionOrder: [IndexPath: Int] = [:]
    private var selectionCount: Int = 0
    private var prefetched: Set<IndexPath> = []
    private var shown: Range<Int> = 0..<0
    /// The supplements on the screen, including those for which there is no view.
    private var shownSupplements: Set<Supplement> = []
    private var batch: (update: BatchUpdate, depth: Int)?
    private var reconfiguring: Host.Cell?
    private var isLayingOut: Bool = false
    /// Counts the reloads and updates. The app may make one from any callback, so layout checks this after each.
    private var generation: Int = 0

    init(_ host: Host) { self.host = host }

    // MARK: Data

    var counts: ListCounts {
        if let knownCounts { return knownCounts }
        // The data source may ask the list for its counts while it answers, which must not recurse.
        knownCounts = ListCounts()
        let counts = ListCounts(host.askForCounts())
        knownCounts = counts
        return counts
    }

    func count(inSection section: Int) -> Int {
        guard counts.items.indices.contains(section) else {
            raiseException("Requested the number of \(Host.noun)s for section (\(section)) which is out of bounds.")
        }
        return counts.items[section]
    }

    /// Drops the counts, the cells and the selection. The data source is asked again when they are next needed.
    func invalidate() {
        host.checkThread("reloadData()")
        move(by: ListMapping(section: { _ in nil }, item: { _ in nil }, reconfigured: []), to: nil)
    }

    // MARK: Updates

    func beginBatch() {
        host.checkThread("performBatchUpdates(_:completion:)")
        if batch == nil, host.window != nil { _ = counts }
        batch = (batch?.update ?? BatchUpdate(), (batch?.depth ?? 0) + 1)
    }

    func endBatch() {
        guard let (update, depth) = batch else { return }
        batch = depth > 1 ? (update, depth - 1) : nil
        if batch == nil { commit(update) }
    }

    func performBatch(_ updates: (() -> Void)?, completion: ((Bool) -> Void)?) {
        beginBatch()
        updates?()
        endBatch()
        if let completion { afterAnimation(isAnimated: true) { completion(true) } }
    }

    /// Adds to the open batch, or else makes a batch of one change.
    func change(_ edit: (inout BatchUpdate) -> Void) {
        host.checkThread("performBatchUpdates(_:completion:)")
        if host.hasDiffableSource {
            raiseException("\(Host.self) must be updated through its diffable data source, and not directly.")
        }
        var (update, depth) = batch.take() ?? (BatchUpdate(), 0)
        edit(&update)
        if depth > 0 { batch = (update, depth) } else { commit(update) }
    }

    /// Applies a diffable data source's update, whose counts need no checking.
    func apply(_ mapping: ListMapping) {
        guard knownCounts != nil else { return invalidate() }
        move(by: mapping, to: ListCounts(host.askForCounts()))
    }

    func afterAnimation(isAnimated: Bool, _ completion: @escaping @MainActor () -> Void) {
        runLater(after: isAnimated && host.window != nil && UIView.areAnimationsEnabled ? 0.3 : 0, completion)
    }

    private func commit(_ update: BatchUpdate) {
        // A list that has yet to ask for its counts has nothing to check the changes against.
        guard let old = knownCounts else { return invalidate() }
        let new = ListCounts(host.askForCounts())
        do {
            move(by: try update.validated(from: old, to: new, noun: Host.noun), to: new)
        } catch {
            raiseException(error.reason)
        }
    }

    private func move(by mapping: ListMapping, to counts: ListCounts?) {
        func moved(_ supplement: Supplement) -> Supplement? {
            guard let section = supplement.section else { return counts == nil ? nil : supplement }
            return mapping.section(section).map {
                Supplement(kind: supplement.kind, section: $0, isFooter: supplement.isFooter)
            }
        }
        let goneCells = cells.filter { mapping.item($0.key) == nil }
        let goneViews = supplementViews.filter { moved($0.key) == nil }
        generation += 1
        knownCounts = counts
        shown = 0..<0
        cells = cells.rekeyed(mapping.item)
        selectionOrder = selectionOrder.rekeyed(mapping.item)
        supplementViews = supplementViews.rekeyed(moved)
        shownSupplements = Set(shownSupplements.compactMap(moved))
        prefetched = Set(prefetched.compactMap(mapping.item))
        remove(goneCells, and: goneViews)
        for path in mapping.reconfigured.sorted() { reconfigure(at: path) }
        host.setNeedsLayout()
        if counts != nil, host.window != nil { layOut() }
    }

    private func reconfigure(at path: IndexPath) {
        guard let cell = cells[path] else { return }
        reconfiguring = cell
        defer { reconfiguring = nil }
        LayoutPass.run {
            guard host.askForCell(at: path) !== cell else { return }
            raiseException("Attempted to return a different cell while reconfiguring the \(Host.noun) at \(path).")
        }
    }

    /// The cell that is being reconfigured, which a data source must be given again.
    func cellBeingReconfigured(_ identifier: String) -> Host.Cell? {
        guard let cell = reconfiguring, cell.reuseIdentifier != identifier else { return reconfiguring }
        raiseException(
            "Attempted to dequeue a cell for a different registration or reuse identifier (\(identifier)) than the "
                + "existing cell (\(cell.reuseIdentifier ?? "none")) when reconfiguring.")
    }

    // MARK: The selection

    /// In the order in which they were selected.
    var selection: [IndexPath] { selectionOrder.sorted { $0.value < $1.value }.map(\.key) }

    func isSelected(_ path: IndexPath) -> Bool { selectionOrder[path] != nil }

    func select(_ path: IndexPath?, keepingOthers: Bool) {
        if !keepingOthers || path == nil { for other in selection where other != path { deselect(other) } }
        guard let path, counts.contains(path), !isSelected(path) else { return }
        selectionCount += 1
        selectionOrder[path] = selectionCount
        cells[path]?.isSelected = true
    }

    func deselect(_ path: IndexPath) {
        if selectionOrder.removeValue(forKey: path) != nil { cells[path]?.isSelected = false }
    }

    // MARK: What is on the screen

    /// The length of all the items, along the axis that scrolls.
    var length: CGFloat {
        let metrics = host.metrics
        return CGFloat((counts.total + metrics.itemsPerLine - 1) / metrics.itemsPerLine) * metrics.lineLength
    }

    /// The `contentSize`. It is an estimate, so reading it qualifies the test unless the list is empty.
    var size: CGSize {
        if counts.total > 0 { RunnelGap.qualify(Self.estimate) }
        let view = host.assumedSize
        return host.metrics.isHorizontal
            ? CGSize(width: length, height: view.height) : CGSize(width: view.width, height: length)
    }

    /// The paths of the cells on the screen. Unless every item fits, they depend on estimated sizes, and reading them
    /// qualifies the test.
    var visiblePaths: [IndexPath] {
        layOut()
        if cells.count < counts.total, viewport > 0 { RunnelGap.qualify(Self.estimate) }
        return cells.keys.sorted()
    }

    func visibleCell(at path: IndexPath) -> Host.Cell? {
        layOut()
        if cells[path] == nil, counts.contains(path), viewport > 0, !isLayingOut { RunnelGap.qualify(Self.estimate) }
        return cells[path]
    }

    func path(of cell: UIView) -> IndexPath? { cells.first { $0.value === cell }?.key }

    /// Scrolls an item to `fraction` of the way along the screen, or else no further than it takes to show it.
    func scroll(to path: IndexPath, at fraction: CGFloat?, animated: Bool) {
        guard counts.contains(path) else {
            raiseException("Attempted to scroll to an out-of-bounds \(Host.noun) (\(path)).", name: "NSRangeException")
        }
        let metrics = host.metrics
        let start = CGFloat(counts.position(of: path) / metrics.itemsPerLine) * metrics.lineLength
        let room = max(viewport - metrics.lineLength, 0)
        let wanted = fraction.map { start - $0 * room } ?? min(max(offset, start - room), start)
        let target = min(max(wanted, 0), max(length - viewport, 0))
        host.setContentOffset(
            metrics.isHorizontal ? CGPoint(x: target, y: 0) : CGPoint(x: 0, y: target), animated: animated)
    }

    /// Puts its cells, headers and footers in the order in which they are read, between the list's other subviews.
    func arrange(_ children: inout [ScreenElement], endingWith last: UIView? = nil) {
        var ranks: [ObjectIdentifier: [Int]] = [:]
        for (path, cell) in cells { ranks[ObjectIdentifier(cell)] = [path.section, path.item] }
        for (place, view) in supplementViews {
            ranks[ObjectIdentifier(view)] =
                place.isFooter ? [place.section ?? .max - 1, .max] : [place.section ?? -1, -1]
        }
        if let last { ranks[ObjectIdentifier(last)] = [.max] }
        func rank(_ element: ScreenElement) -> [Int] { element.view.flatMap { ranks[ObjectIdentifier($0)] } ?? [.min] }
        children.sort { rank($0).lexicographicallyPrecedes(rank($1)) }
    }

    /// Makes the views that have come onto the screen, after queuing those that have left it.
    func layOut() {
        host.checkThread("layoutSubviews()")
        guard !isLayingOut, batch == nil else { return }
        isLayingOut = true
        defer { isLayingOut = false }
        LayoutPass.run {
            // Try again if the app reloads meanwhile, but not for ever: an app may reload from every callback.
            _ = (0..<8).contains { _ in fillScreen() }
        }
    }

    private static var estimate: String { "the sizes of a list's \(Host.noun)s were estimated" }
    private var viewport: CGFloat { host.metrics.isHorizontal ? host.assumedSize.width : host.assumedSize.height }
    private var offset: CGFloat { host.metrics.isHorizontal ? host.contentOffset.x : host.contentOffset.y }

    /// Returns false if the app changed the data meanwhile.
    private func fillScreen() -> Bool {
        let (counts, metrics, started) = (counts, host.metrics, generation)
        let start = min(max(offset, 0), max(length - viewport, 0))
        let lines = Int(start / metrics.lineLength)..<Int(((start + viewport) / metrics.lineLength).rounded(.up))
        let range = (lines.lowerBound * metrics.itemsPerLine..<lines.upperBound * metrics.itemsPerLine).clamped(
            to: 0..<counts.total)
        let paths = range.map(counts.path)
        let supplements = viewport > 0 ? self.supplements(around: range) : []

        let (keptPaths, keptSupplements) = (Set(paths), Set(supplements))
        let goneCells = cells.filter { !keptPaths.contains($0.key) }
        let goneViews = supplementViews.filter { !keptSupplements.contains($0.key) }
        for path in goneCells.keys { cells[path] = nil }
        for supplement in goneViews.keys { supplementViews[supplement] = nil }
        shownSupplements.formIntersection(supplements)
        remove(goneCells, and: goneViews)

        for path in paths where generation == started && cells[path] == nil { addCell(at: path) }
        for supplement in supplements where generation == started && shownSupplements.insert(supplement).inserted {
            addView(of: supplement)
        }
        guard generation == started else { return false }
        prefetch(beyond: range)
        return generation == started
    }

    private func supplements(around range: Range<Int>) -> [Supplement] {
        let whole = host.supplements(ofSection: nil).filter {
            $0.isFooter ? range.upperBound == counts.total : range.lowerBound == 0
        }
        return whole
            + counts.sections(around: range).flatMap { section in
                host.supplements(ofSection: section).filter {
                    !$0.isFooter || counts.positions(in: section).upperBound <= range.upperBound
                }
            }
    }

    private func addCell(at path: IndexPath) {
        let started = generation
        guard let cell = host.askForCell(at: path), generation == started else { return }
        cellQueue.withdraw(cell)
        cells[path] = cell
        cell.isSelected = isSelected(path)
        add(cell)
        host.willDisplay(cell, at: path)
    }

    private func addView(of supplement: Supplement) {
        let started = generation
        guard let view = host.askForView(of: supplement), generation == started else { return }
        supplementViews[supplement] = view
        add(view)
        host.willDisplay(view, as: supplement)
    }

    private func add(_ view: UIView) {
        view.place(
            at: CGRect(x: 0, y: 0, width: host.assumedSize.width, height: host.metrics.lineLength), isKnown: false)
        host.addSubview(view)
    }

    private func remove(_ cells: [IndexPath: Host.Cell], and views: [Supplement: UIView]) {
        for (path, cell) in cells.sorted(by: { $0.key < $1.key }) {
            cell.removeFromSuperview()
            host.didEndDisplaying(cell, at: path)
            cellQueue.enqueue(cell)
        }
        for (supplement, view) in views.sorted(by: {
            ($0.key.section ?? -1, $0.key.kind) < ($1.key.section ?? -1, $1.key.kind)
        }) {
            view.removeFromSuperview()
            host.didEndDisplaying(view, as: supplement)
        }
    }

    /// Asks for the next screenful in the direction of travel, nearest first, and gives up those that are no longer near.
    private func prefetch(beyond range: Range<Int>) {
        guard host.window != nil, range != shown else { return }
        let isBackwards = range.lowerBound < shown.lowerBound
        let reach = (range.lowerBound - range.count..<range.upperBound + range.count).clamped(to: 0..<counts.total)
        let ahead =
            isBackwards
            ? Array((reach.lowerBound..<range.lowerBound).reversed()) : Array(range.upperBound..<reach.upperBound)
        shown = range
        prefetched.subtract(cells.keys)
        let stale = prefetched.filter { !reach.contains(counts.position(of: $0)) }.sorted()
        prefetched.subtract(stale)
        let wanted = ahead.map(counts.path).filter { prefetched.insert($0).inserted }
        if !stale.isEmpty { host.cancelPrefetching(stale) }
        if !wanted.isEmpty { host.prefetch(wanted) }
    }
}

extension Dictionary {
    fileprivate func rekeyed(_ newKey: (Key) -> Key?) -> Self {
        Self(compactMap { key, value in newKey(key).map { ($0, value) } }) { $1 }
    }
}
