#if GTK
/// Joins a ``ListDriver`` to a `GtkListView`, which keeps it alive.
@MainActor
final class ListController<Element: Identifiable & Equatable & Sendable>: SpliceListAdapter {
    private let options: ListOptions
    private let cells: CellFactory<Element>
    private let model: ListModel = ListModel()
    private lazy var driver: ListDriver<Element> = ListDriver(splicing: self, options: options)

    // Set by `attach(to:)`, since a handle can be made only after its subclass's own properties.
    private var view: GTKWidget!
    private var selectionModel: GTKObject!
    private var scrolling: Scrolling!

    /// Those of the update in hand, in rising order.
    private var splices: [Splice] = []
    private var selectedID: Element.ID?
    private let selectionChanges: PassthroughSubject<Void, Never> = PassthroughSubject()
    /// While this is set, GTK's selection changes because rows do, not because the user chose.
    private var isUpdating: Bool = false

    init(
        options: ListOptions,
        isHeader: @escaping (Element) -> Bool,
        makeWidget: @escaping CellFactory<Element>.MakeWidget
    ) {
        self.options = options
        cells = CellFactory(isHeader: isHeader, makeWidget: makeWidget)
    }

    func attach(to view: GTKWidget) {
        self.view = view
        scrolling = Scrolling(view)
        selectionModel = GTKObject(gtk_single_selection_new(model.makeObject()))
        selectionModel.set("autoselect", to: false)
        selectionModel.set("can-unselect", to: true)
        view.set("model", to: selectionModel)
        g_object_unref(selectionModel.object)
        cells.attach(to: view) { [weak self] in self?.element(at: $0) }

        selectionModel.signal("notify::selected").bind(to: self) { list, _ in list.readSelection() }.store(in: view.bag)
        AnyCancellable.onMainActor { self.selectionChanges.send(completion: .finished) }.store(in: view.bag)
    }

    func show(_ elements: [Element]) {
        driver.show(elements)
    }

    var selection: ControlProperty<Element.ID?> {
        ControlProperty(self, get: { $0.selectedID }, set: { $0.select($1) }, changes: selectionChanges)
    }

    var activations: AnyPublisher<Element, Never> {
        view.signal("activate") { [weak self] in self?.element(at: $0.argument(0)) }
            .compactMap { $0 }
            .eraseToAnyPublisher()
    }

    var nearEnd: AnyPublisher<Void, Never> { scrolling.nearEnd }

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
            isUpdating = true
            cells.pause()
            applySplices()
            cells.resume()
            writeSelection()
            isUpdating = false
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
            if let last = remaining.last, cells.requestsWhilePaused ?? 0 > 400 {
                let added = last.position + last.added - splice.position
                return model.splice(at: splice.position, removing: added + model.count - driver.count, adding: added)
            }
            model.splice(at: splice.position, removing: splice.removed, adding: splice.added)
        }
    }

    // MARK: Selection

    private var highlightedID: Element.ID? { element(at: selectionModel.value(of: "selected"))?.id }

    private func select(_ id: Element.ID?) {
        selectedID = id
        if !isUpdating {
            isUpdating = true
            writeSelection()
            isUpdating = false
        }
        selectionChanges.send()
    }

    private func readSelection() {
        guard !isUpdating else { return }
        selectedID = highlightedID
        selectionChanges.send()
    }

    private func writeSelection() {
        guard highlightedID != selectedID else { return }
        let position = selectedID.flatMap { id in driver.elements.firstIndex { $0.id == id } }
        selectionModel.set("selected", to: position ?? Int(guint.max))
    }
}
#endif
