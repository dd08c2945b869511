extension ListDriver {
    /// Keeps a list's selection by id, so that it follows its row through moves and reloads, and waits for a row that
    /// has left the list to return.
    ///
    /// An adapter makes one beside its driver, reports the user's choices to it, and hands ``id`` to the app. `Position`
    /// is how the view names a row: an index in a flat list, and a `RowPath` in a sectioned one. The adapter's side
    /// speaks of arrays of positions, as toolkits do; one row is selected at most.
    ///
    /// - States: an id or none, whose row may be absent. While the driver or the selection is changing the view, the
    ///   view's reports are echoes, and are ignored.
    /// - Owner: the adapter. The selection holds the driver and both closures, so they should hold the adapter weakly.
    /// - Threads: the main actor.
    @MainActor
    public final class Selection<RowID: Hashable, Position> {
        private let driver: ListDriver
        private let idAt: @MainActor (Position) -> RowID?
        private let positionOf: @MainActor (RowID) -> Position?
        private let highlighted: @MainActor () -> [Position]
        private let highlight: @MainActor ([Position]) -> Void

        private var selectedID: RowID?
        private var isHighlighting: Bool = false
        private let changes: PassthroughSubject<Void, Never> = PassthroughSubject()
        private let bag: CancellableBag = CancellableBag()

        /// Keeps the selection of a flat list.
        ///
        /// - Parameters:
        ///   - driver: The list's driver.
        ///   - highlighted: Returns the rows that the view shows as selected.
        ///   - highlight: Shows these rows as selected, and no others.
        public convenience init(
            _ driver: ListDriver,
            highlighted: @escaping @MainActor () -> [Int],
            highlight: @escaping @MainActor ([Int]) -> Void
        ) where Element: Identifiable, RowID == Element.ID, Position == Int {
            self.init(
                driver,
                idAt: { (0..<driver.count).contains($0) ? driver[$0].id : nil },
                positionOf: { id in driver.elements.firstIndex { $0.id == id } },
                highlighted: highlighted, highlight: highlight)
        }

        /// Keeps the selection of a sectioned list, following a row from one section to another.
        ///
        /// - Parameters:
        ///   - driver: The list's driver.
        ///   - highlighted: Returns the rows that the view shows as selected.
        ///   - highlight: Shows these rows as selected, and no others.
        public convenience init<SectionID, Header, Row>(
            _ driver: ListDriver,
            highlighted: @escaping @MainActor () -> [RowPath],
            highlight: @escaping @MainActor ([RowPath]) -> Void
        ) where Element == ListSection<SectionID, Header, Row>, RowID == Row.ID, Position == RowPath {
            self.init(
                driver,
                idAt: { driver.row(at: $0)?.id },
                positionOf: { id in
                    for (index, section) in driver.elements.enumerated() {
                        guard let row = section.rows.firstIndex(where: { $0.id == id }) else { continue }
                        return RowPath(section: index, row: row)
                    }
                    return nil
                },
                highlighted: highlighted, highlight: highlight)
        }

        private init(
            _ driver: ListDriver,
            idAt: @escaping @MainActor (Position) -> RowID?,
            positionOf: @escaping @MainActor (RowID) -> Position?,
            highlighted: @escaping @MainActor () -> [Position],
            highlight: @escaping @MainActor ([Position]) -> Void
        ) {
            self.driver = driver
            self.idAt = idAt
            self.positionOf = positionOf
            self.highlighted = highlighted
            self.highlight = highlight
            // Toolkits deselect a row that moves or reloads, and a selected row may have come back.
            driver.viewDidChange.bind(to: self) { selection, _ in selection.updateView() }.store(in: bag)
        }

        /// The id of the selected row, for the app to bind.
        public var id: ControlProperty<RowID?> {
            ControlProperty(self, get: { $0.selectedID }, set: { $0.select($1) }, changes: changes)
        }

        /// Takes note of the rows that are selected now. An empty array clears the selection.
        ///
        /// Call it whenever the view says that its selection has changed: echoes of the program's changes are ignored.
        public func viewDidSelect(_ positions: [Position]) {
            guard !isHighlighting, !driver.isChangingView else { return }
            select(positions.first.flatMap(idAt))
        }

        /// Ends the bindings to ``id``, and leaves the app's value as it is. Call it when the view is destroyed.
        public func finish() {
            changes.send(completion: .finished)
        }

        private func select(_ id: RowID?) {
            selectedID = id
            if !isHighlighting, !driver.isChangingView { updateView() }
            changes.send()
        }

        private func updateView() {
            guard highlighted().first.flatMap(idAt) != selectedID else { return }
            isHighlighting = true
            highlight(selectedID.flatMap(positionOf).map { [$0] } ?? [])
            isHighlighting = false
        }
    }
}
