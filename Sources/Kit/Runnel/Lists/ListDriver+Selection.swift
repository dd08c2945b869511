extension ListDriver {
    /// Keeps a list's selection by id, so that it follows its row through moves and reloads, and waits for a row that
    /// has left the list to return.
    ///
    /// An adapter makes one beside its driver, reports the user's choices to it, and hands ``id`` and ``ids`` to the
    /// app. `Position` is how the view names a row: an index in a flat list, and a `RowPath` in a sectioned one. The
    /// view decides whether the user can select several.
    ///
    /// - States: a set of ids, whose rows may be absent. While the driver or the selection is changing the view, the
    ///   view's reports are echoes, and are ignored.
    /// - Owner: the adapter. The selection holds the driver and both closures, so they should hold the adapter weakly.
    /// - Threads: the main actor.
    @MainActor
    public final class Selection<RowID: Hashable, Position> {
        private let driver: ListDriver
        private let idAt: @MainActor (Position) -> RowID?
        private let positions: @MainActor () -> AnySequence<Position>
        private let highlighted: @MainActor () -> [Position]
        private let highlight: @MainActor ([Position]) -> Void

        private var selectedIDs: Set<RowID> = []
        /// The one of `selectedIDs` that was selected last.
        private var latestID: RowID?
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
                positions: { AnySequence(0..<driver.count) },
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
                positions: {
                    AnySequence(
                        driver.elements.enumerated().lazy.flatMap { index, section in
                            section.rows.indices.lazy.map { RowPath(section: index, row: $0) }
                        })
                },
                highlighted: highlighted, highlight: highlight)
        }

        private init(
            _ driver: ListDriver,
            idAt: @escaping @MainActor (Position) -> RowID?,
            positions: @escaping @MainActor () -> AnySequence<Position>,
            highlighted: @escaping @MainActor () -> [Position],
            highlight: @escaping @MainActor ([Position]) -> Void
        ) {
            self.driver = driver
            self.idAt = idAt
            self.positions = positions
            self.highlighted = highlighted
            self.highlight = highlight
            // Toolkits deselect a row that moves or reloads, and a selected row may have come back.
            driver.viewDidChange.bind(to: self) { selection, _ in selection.updateView() }.store(in: bag)
        }

        /// The id of the selected row, for the app to bind. Of several, it is the one that was selected last.
        public var id: ControlProperty<RowID?> {
            ControlProperty(self, get: { $0.latestID }, set: { $0.select($1.map { [$0] } ?? []) }, changes: changes)
        }

        /// The ids of all the selected rows, for the app to bind. Those that have left the list are included.
        public var ids: ControlProperty<Set<RowID>> {
            ControlProperty(self, get: { $0.selectedIDs }, set: { $0.select(Array($1)) }, changes: changes)
        }

        /// Takes note of the rows that are selected now. An empty array clears the selection.
        ///
        /// Call it whenever the view says that its selection has changed: echoes of the program's changes are ignored.
        ///
        /// - Parameters:
        ///   - positions: All the rows that the view shows as selected.
        ///   - keepingAbsentRows: Whether selected rows that are out of the list, as during a search, stay selected.
        ///     Pass `true` if the user toggled a row, and `false` if they began a new selection.
        public func viewDidSelect(_ positions: [Position], keepingAbsentRows: Bool = false) {
            guard !isHighlighting, !driver.isChangingView else { return }
            select((keepingAbsentRows ? Array(findSelectedRows().absent) : []) + positions.compactMap(idAt))
        }

        /// Ends the bindings, and leaves the app's value as it is. Call it when the view is destroyed.
        public func finish() {
            changes.send(completion: .finished)
        }

        private func select(_ ids: [RowID]) {
            latestID = ids.last { !selectedIDs.contains($0) } ?? ids.first { $0 == latestID } ?? ids.last
            selectedIDs = Set(ids)
            if !isHighlighting, !driver.isChangingView { updateView() }
            changes.send()
        }

        private func updateView() {
            guard Set(highlighted().compactMap(idAt)) != selectedIDs else { return }
            isHighlighting = true
            highlight(findSelectedRows().present)
            isHighlighting = false
        }

        /// One pass over the list, however many rows are selected.
        private func findSelectedRows() -> (present: [Position], absent: Set<RowID>) {
            var (present, absent) = ([Position](), selectedIDs)
            for position in positions() {
                if absent.isEmpty { break }
                if let id = idAt(position), absent.remove(id) != nil { present.append(position) }
            }
            return (present, absent)
        }
    }
}
