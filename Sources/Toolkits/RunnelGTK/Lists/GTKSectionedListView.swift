#if GTK
/// A ``GTKListView`` with sections. Each header is a row that cannot be selected or activated.
public final class GTKSectionedListView<SectionID, Header, Row>: GTKWidget
where SectionID: Hashable & Sendable, Header: Equatable & Sendable, Row: Identifiable & Equatable & Sendable {
    private typealias Entry = ListEntry<SectionID, Header, Row>

    private let controller: ListController<Entry>

    override class var requiredType: GType { gtk_list_view_get_type() }

    /// Gives the list view at `pointer` a model and a factory. It belongs in a `GtkScrolledWindow`.
    ///
    /// - Parameters:
    ///   - pointer: A `GtkListView`.
    ///   - options: How snapshots are compared.
    ///   - header: Makes a header widget. Its publisher emits the current header, and then each one that takes its place.
    ///   - row: Makes a row widget, likewise.
    public init(
        _ pointer: UnsafeMutableRawPointer,
        options: ListOptions = ListOptions(),
        header: @escaping @MainActor (AnyPublisher<Header, Never>) -> GTKWidget,
        row: @escaping @MainActor (AnyPublisher<Row, Never>) -> GTKWidget
    ) {
        controller = ListController(
            options: options, isHeader: { $0.asHeader != nil },
            makeWidget: { isHeader, entries in
                isHeader
                    ? header(entries.compactMap(\.asHeader).eraseToAnyPublisher())
                    : row(entries.compactMap(\.asRow).eraseToAnyPublisher())
            })
        super.init(pointer)
        controller.attach(to: GTKWidget(pointer))
    }

    /// Shows each snapshot that it is given.
    public var sections: Binder<[ListSection<SectionID, Header, Row>], Never> {
        binder { [controller] _, sections in controller.show(sections.flatMap(\.entries)) }
    }

    /// The id of the selected row, which it follows from one section to another. See ``GTKListView/selection``.
    public var selection: ControlProperty<Row.ID?> {
        controller.selection.map(
            get: { if case .row(let id) = $0 { id } else { nil } },
            set: { $0.map { .row($0) } }
        )
    }

    /// Whether the user can select several rows. See ``GTKListView/allowsMultipleSelection``.
    public var allowsMultipleSelection: Bool {
        get { controller.allowsMultipleSelection }
        set { controller.allowsMultipleSelection = newValue }
    }

    /// The ids of the selected rows, in any section. See ``GTKListView/selectedIDs``.
    public var selectedIDs: ControlProperty<Set<Row.ID>> {
        controller.selectedIDs.map(
            get: { Set($0.compactMap { if case .row(let id) = $0 { id } else { nil } }) },
            set: { Set($0.map { .row($0) }) }
        )
    }

    /// Publishes a row when the user double-clicks it or presses Return on it.
    public var activations: AnyPublisher<Row, Never> {
        controller.activations.compactMap(\.asRow).eraseToAnyPublisher()
    }

    /// Publishes when the end of the list is near. See ``GTKListView/nearEnd``.
    public var nearEnd: AnyPublisher<Void, Never> { controller.nearEnd }
}

extension ListEntry {
    fileprivate var asHeader: Header? {
        if case .header(let header, _) = self { header } else { nil }
    }

    fileprivate var asRow: Row? {
        if case .row(let row) = self { row } else { nil }
    }
}
#endif
