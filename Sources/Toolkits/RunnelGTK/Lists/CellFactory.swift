#if GTK
/// Makes the widgets of a list's rows, recycles them, and tells each which element it shows.
///
/// - States: filling each row as GTK asks for it, or paused during an update. A widget is in a row, or spare.
/// - Owner: the ``ListController``, and the `GtkListItemFactory`'s bag.
/// - Threads: the main thread.
@MainActor
final class CellFactory<Element: Identifiable & Equatable> {
    typealias MakeWidget = @MainActor (_ isHeader: Bool, AnyPublisher<Element, Never>) -> GTKWidget

    /// Owns a widget, so that it survives between list items.
    private final class Cell {
        let element: CurrentValueSubject<Element, Never>
        let widget: UnsafeMutablePointer<GtkWidget>

        init(element: CurrentValueSubject<Element, Never>, widget: UnsafeMutablePointer<GtkWidget>) {
            self.element = element
            self.widget = widget
            g_object_ref_sink(widget)
        }

        deinit { g_object_unref(widget) }
    }

    /// How many rows GTK has asked for since ``pause()``, or `nil` when each is filled as it is asked for.
    private(set) var requestsWhilePaused: Int?

    private let isHeader: (Element) -> Bool
    private let makeWidget: MakeWidget
    private var elementAt: (Int) -> Element? = { _ in nil }
    /// Every `GtkListItem` that GTK has asked us to fill.
    private var items: Set<OpaquePointer> = []
    private var cells: [OpaquePointer: Cell] = [:]
    /// GTK recycles rows when it scrolls, but drops those that an update removes. They wait here for other elements.
    private var spares: [Cell] = []

    init(isHeader: @escaping (Element) -> Bool, makeWidget: @escaping MakeWidget) {
        self.isHeader = isHeader
        self.makeWidget = makeWidget
    }

    func attach(to view: GTKWidget, elementAt: @escaping (Int) -> Element?) {
        self.elementAt = elementAt
        let factory = GTKObject(gtk_signal_list_item_factory_new())
        func items(_ signal: String) -> some Publisher<OpaquePointer, Never> {
            factory.signal(signal) { OpaquePointer($0.argument(0, as: GTKObject?.self)?.object) }.compactMap { $0 }
        }
        items("bind").bind(to: self) { $0.request($1) }.store(in: factory.bag)
        items("teardown").bind(to: self) { $0.forget($1) }.store(in: factory.bag)
        AnyCancellable.onMainActor { self.spares = [] }.store(in: factory.bag)
        view.set("factory", to: factory as GTKObject?)
        g_object_unref(factory.object)
    }

    /// Leaves rows empty until ``resume()``, since many of those that GTK asks for between splices never show.
    func pause() {
        requestsWhilePaused = 0
    }

    /// Brings every row up to date.
    func resume() {
        requestsWhilePaused = nil
        for item in items where items.contains(item) { fill(item) }
    }

    // MARK: Focus

    /// The element whose row is on screen and has the keyboard focus.
    var focusedID: Element.ID? {
        cells.values.first { cell in
            gtk_widget_get_mapped(cell.widget) != 0 && gtk_widget_is_focus(gtk_widget_get_parent(cell.widget)) != 0
        }?.element.value.id
    }

    func focus(_ id: Element.ID) {
        guard focusedID != id, let cell = cells.values.first(where: { $0.element.value.id == id }) else { return }
        gtk_widget_grab_focus(gtk_widget_get_parent(cell.widget))
    }

    // MARK: Filling

    private func request(_ item: OpaquePointer) {
        items.insert(item)
        if let count = requestsWhilePaused { requestsWhilePaused = count + 1 } else { fill(item) }
    }

    private func forget(_ item: OpaquePointer) {
        items.remove(item)
        empty(item)
    }

    private func fill(_ item: OpaquePointer) {
        guard let element = elementAt(Int(gtk_list_item_get_position(item))) else { return empty(item) }
        if let cell = cells[item], canShow(element, in: cell) { return show(element, in: cell) }
        empty(item)
        let cell = takeSpare(for: element) ?? makeCell(for: element)
        cells[item] = cell
        show(element, in: cell)
        gtk_list_item_set_selectable(item, isHeader(element) ? 0 : 1)
        gtk_list_item_set_activatable(item, isHeader(element) ? 0 : 1)
        gtk_list_item_set_child(item, cell.widget)
    }

    private func empty(_ item: OpaquePointer) {
        guard let cell = cells.removeValue(forKey: item) else { return }
        gtk_list_item_set_child(item, nil)
        spares.append(cell)
    }

    private func canShow(_ element: Element, in cell: Cell) -> Bool {
        isHeader(cell.element.value) == isHeader(element)
    }

    private func show(_ element: Element, in cell: Cell) {
        if cell.element.value != element { cell.element.value = element }
    }

    /// A row that has only moved gets its own widget back, and so keeps its picture.
    private func takeSpare(for element: Element) -> Cell? {
        let index =
            spares.firstIndex { $0.element.value.id == element.id } ?? spares.firstIndex { canShow(element, in: $0) }
        return index.map { spares.remove(at: $0) }
    }

    private func makeCell(for element: Element) -> Cell {
        let subject = CurrentValueSubject<Element, Never>(element)
        guard let widget = makeWidget(isHeader(element), subject.eraseToAnyPublisher()).widget else {
            fatalError("A list's row widget was destroyed before it could be shown.")
        }
        return Cell(element: subject, widget: widget)
    }
}
#endif
