/// A view that takes batches, and knows which of its rows are showing and selected.
@MainActor
package protocol RowListView: BatchListAdapter {
    var visibleRows: [RowPath] { get }
    /// Setting it is not reported back as the user's choice.
    var selectedRow: RowPath? { get set }
}

/// Adds selection and a near-the-end event to a ``ListDriver``, so that a toolkit's adapter has only calls to forward.
@MainActor
package final class RowListController<
    SectionID: Hashable & Sendable, Header: Equatable & Sendable, Row: Identifiable & Equatable & Sendable
>: BatchListAdapter {
    package typealias Section = ListSection<SectionID, Header, Row>

    package weak var view: (any RowListView)?

    private let options: ListOptions
    private lazy var driver: ListDriver<Section> = ListDriver(batching: self, options: options)

    private var selectedID: Row.ID?
    /// The rows in the newest snapshot, which the view may not have reached.
    private var newestRowCount: Int = 0
    private var isEndCheckScheduled: Bool = false

    private let selectionChanges: PassthroughSubject<Void, Never> = PassthroughSubject()
    private let activationEvents: PassthroughSubject<Row, Never> = PassthroughSubject()
    private let nearEndEvents: PassthroughSubject<Void, Never> = PassthroughSubject()

    package init(options: ListOptions) {
        self.options = options
    }

    // MARK: For the app

    package func show(_ sections: [Section]) {
        newestRowCount = Self.rowCount(of: sections[...])
        driver.show(sections)
        // A snapshot with no changes never reaches the view, yet a pager may have more to give after it.
        scheduleEndCheck()
    }

    package var selection: ControlProperty<Row.ID?> {
        ControlProperty(self, get: { $0.selectedID }, set: { $0.select($1) }, changes: selectionChanges)
    }

    package var activations: AnyPublisher<Row, Never> { activationEvents.eraseToAnyPublisher() }

    package var nearEnd: AnyPublisher<Void, Never> {
        QueuedPublisher<Void, Never>.onMainActor(keepingNewest: 1) { [weak self] subscription in
            guard let self else { return subscription.send(completion: .finished) }
            subscription.forwardAll(nearEndEvents)
            scheduleEndCheck()
        }
        .eraseToAnyPublisher()
    }

    // MARK: For the toolkit

    /// What the view should show now.
    package var sections: [Section] { driver.elements }

    package func row(at path: RowPath) -> Row? {
        guard sections.indices.contains(path.section) else { return nil }
        let rows = sections[path.section].rows
        return rows.indices.contains(path.row) ? rows[path.row] : nil
    }

    package func userDidSelect(_ path: RowPath) {
        guard let row = row(at: path) else { return }
        select(row.id)
        activationEvents.send(row)
    }

    /// The check waits for the next turn: rows are laid out by then, and no page arrives in the middle of a layout.
    package func scheduleEndCheck() {
        guard !isEndCheckScheduled else { return }
        isEndCheckScheduled = true
        MainActor.runLater { [weak self] in
            guard let self else { return }
            isEndCheckScheduled = false
            if isNearEnd { nearEndEvents.send() }
        }
    }

    // MARK: BatchListAdapter

    package var isOnScreen: Bool { view?.isOnScreen ?? false }

    package func reload() {
        view?.reload()
        didUpdate()
    }

    package func performBatch(
        _ changes: SectionedChangeset,
        commit: @escaping @MainActor () -> Void,
        completion: @escaping @MainActor () -> Void
    ) {
        guard let view else { return completion() }
        view.performBatch(changes, commit: commit, completion: completion)
        didUpdate()
    }

    /// Reloading a row deselects it, and a selected row may have come back.
    private func didUpdate() {
        showSelection()
        scheduleEndCheck()
    }

    private func select(_ id: Row.ID?) {
        selectedID = id
        showSelection()
        selectionChanges.send()
    }

    private func showSelection() {
        guard let view, view.selectedRow.flatMap(row(at:))?.id != selectedID else { return }
        view.selectedRow = selectedID.flatMap(path(of:))
    }

    private func path(of id: Row.ID) -> RowPath? {
        for (index, section) in sections.enumerated() {
            if let row = section.rows.firstIndex(where: { $0.id == id }) { return RowPath(section: index, row: row) }
        }
        return nil
    }

    private var isNearEnd: Bool {
        let rowCount = Self.rowCount(of: sections[...])
        // A page that has come but is not yet shown must not be taken for a reason to ask for another.
        guard rowCount == newestRowCount else { return false }
        guard rowCount > 0 else { return true }
        guard let view, view.isOnScreen else { return false }
        let visibleRows = view.visibleRows
        guard let last = visibleRows.max(), row(at: last) != nil else { return false }
        return Self.rowCount(of: sections[last.section...]) - last.row - 1 <= visibleRows.count / 2
    }

    private static func rowCount(of sections: ArraySlice<Section>) -> Int {
        sections.reduce(0) { $0 + $1.rows.count }
    }
}
