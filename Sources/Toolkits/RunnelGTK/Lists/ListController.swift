#if GTK
/// Joins a ``ListDriver`` to a `GtkListView`.
///
/// - States: idle, or gathering the splices of one update, which it makes together when the driver has sent them all.
/// - Owner: the widget's bag, and the list's handle.
/// - Threads: the main thread.
@MainActor
final class ListController<Element: Identifiable & Equatable & Sendable>: SpliceListAdapter {
    private let options: ListOptions
    private let isHeader: (Element) -> Bool
    private let cells: CellFactory<Element>
    private let model: ListModel = ListModel()
    private lazy var driver: ListDriver<Element> = ListDriver(splicing: self, options: options)

    // Set by `attach(to:)`, since a handle can be made only after its subclass's own properties.
    private var view: GTKWidget!
    private var selectionModel: SelectionModel!
    private var scrolling: Scrolling!
    private var selected: ListDriver<Element>.Selection<Element.ID, Int>!
    private var end: ListDriver<Element>.EndWatcher!

    /// The splices of the update that is being gathered, in the order in which to make them.
    private var splices: [Splice] = []

    init(
        options: ListOptions,
        isHeader: @escaping (Element) -> Bool,
        makeWidget: @escaping CellFactory<Element>.MakeWidget
    ) {
        self.options = options
        self.isHeader = isHeader
        cells = CellFactory(isHeader: isHeader, makeWidget: makeWidget)
    }

    func attach(to view: GTKWidget) {
        self.view = view
        scrolling = Scrolling(view)
        selectionModel = SelectionModel(view, rows: model.makeObject())
        cells.attach(to: view) { [weak self] in self?.element(at: $0) }

        trackSelection()
        watchEnd()
        AnyCancellable.onMainActor {
            self.end.finish()
            self.selected.finish()
        }
        .store(in: view.bag)
    }

    private func trackSelection() {
        let model: SelectionModel = selectionModel
        selected = ListDriver<Element>.Selection(
            driver, highlighted: { model.positions }, highlight: { model.positions = $0 })
        model.changes.bind(to: self) { list, _ in
            // A range, or Select All, takes in the headers too.
            let rows = model.positions.filter { list.element(at: $0).map(list.isHeader) == false }
            list.selected.viewDidSelect(rows, keepingAbsentRows: model.isToggling)
        }
        .store(in: view.bag)
    }

    private func watchEnd() {
        let scrolling: Scrolling = scrolling
        end = ListDriver<Element>.EndWatcher(
            driver, measure: { scrolling.extent }, afterLayout: { scrolling.afterLayout($0) })
        scrolling.movements.bind(to: self) { list, _ in list.end.viewDidScroll() }.store(in: view.bag)
    }

    func show(_ elements: [Element]) {
        driver.show(elements)
    }

    func apply(_ changes: [RowChange<Element>]) {
        driver.apply(changes)
    }

    var selection: ControlProperty<Element.ID?> { selected.id }

    var selectedIDs: ControlProperty<Set<Element.ID>> { selected.ids }

    var allowsMultipleSelection: Bool {
        get { selectionModel.allowsMultiple }
        set { selectionModel.allowsMultiple = newValue }
    }

    var activations: AnyPublisher<Element, Never> {
        view.signal("activate") { [weak self] in self?.element(at: $0.argument(0)) }
            .compactMap { $0 }
            .eraseToAnyPublisher()
    }

    var nearEnd: AnyPublisher<Void, Never> { end.nearEnd }

    private func element(at position: Int) -> Element? {
        position < driver.count ? driver[position] : nil
    }

    // MARK: SpliceListAdapter

    func splice(_ splice: Splice) {
        splices.append(splice)
    }

    /// Few of the changed rows have a widget, so ``finishUpdate(completion:)`` goes through the widgets instead.
    func redrawElement(at index: Int) {}

    func finishUpdate(completion: @escaping @MainActor () -> Void) {
        let focusedID = cells.focusedID
        scrolling.update {
            cells.pause()
            applySplices()
            cells.resume()
            // To GTK a move is a removal and an insertion, so it leaves the focus behind.
            if let focusedID { cells.focus(focusedID) }
        }
        completion()
    }

    /// After each splice GTK makes rows for the 200 or so positions around the view. Where splice after splice empties
    /// that stretch, as a search's do, the rest go as one.
    private func applySplices() {
        var remaining = splices[...]
        splices = []
        while let splice = remaining.popFirst() {
            if cells.requestsWhilePaused ?? 0 > 400 { return applyAsOne([splice] + remaining) }
            model.splice(at: splice.position, removing: splice.removed, adding: splice.added)
        }
    }

    /// Replaces everything between the rows at either end that no splice touches.
    private func applyAsOne(_ splices: [Splice]) {
        var (count, head, tail) = (model.count, model.count, model.count)
        for splice in splices {
            head = min(head, splice.position)
            tail = min(tail, count - splice.position - splice.removed)
            count += splice.added - splice.removed
        }
        model.splice(at: head, removing: model.count - head - tail, adding: count - head - tail)
    }
}
#endif
