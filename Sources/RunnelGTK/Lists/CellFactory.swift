#if GTK
/// Makes the widgets of a list's rows, and tells each which element it shows as GTK recycles it.
@MainActor
final class CellFactory<Element: Identifiable & Equatable> {
    typealias MakeWidget = @MainActor (_ isHeader: Bool, AnyPublisher<Element, Never>) -> GTKWidget

    private let isHeader: (Element) -> Bool
    private let makeWidget: MakeWidget
    private var elementAt: (Int) -> Element? = { _ in nil }
    /// What each `GtkListItem` is showing.
    private var shown: [OpaquePointer: CurrentValueSubject<Element, Never>] = [:]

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
        items("bind").bind(to: self) { cells, item in cells.fill(item) }.store(in: factory.bag)
        items("teardown").bind(to: self) { cells, item in cells.shown[item] = nil }.store(in: factory.bag)
        view.set("factory", to: factory as GTKObject?)
        g_object_unref(factory.object)
    }

    /// Brings every row that has a widget up to date.
    func refresh() {
        for item in shown.keys where shown[item] != nil { fill(item) }
    }

    /// The element whose row is on screen and has the keyboard focus.
    var focusedID: Element.ID? {
        shown.first { item, _ in
            row(of: item).map { gtk_widget_is_focus($0) != 0 && gtk_widget_get_mapped($0) != 0 } ?? false
        }?.value.value.id
    }

    func focus(_ id: Element.ID) {
        guard focusedID != id, let item = shown.first(where: { $0.value.value.id == id })?.key else { return }
        if let row = row(of: item) { gtk_widget_grab_focus(row) }
    }

    /// GTK's own widget around ours.
    private func row(of item: OpaquePointer) -> UnsafeMutablePointer<GtkWidget>? {
        gtk_list_item_get_child(item).flatMap(gtk_widget_get_parent)
    }

    private func fill(_ item: OpaquePointer) {
        guard let element = elementAt(Int(gtk_list_item_get_position(item))) else { return }
        let isHeader = isHeader(element)
        if let subject = shown[item], self.isHeader(subject.value) == isHeader {
            if subject.value != element { subject.value = element }
            return
        }
        let subject = CurrentValueSubject<Element, Never>(element)
        shown[item] = subject
        gtk_list_item_set_selectable(item, isHeader ? 0 : 1)
        gtk_list_item_set_activatable(item, isHeader ? 0 : 1)
        gtk_list_item_set_child(item, makeWidget(isHeader, subject.eraseToAnyPublisher()).widget)
    }
}
#endif
