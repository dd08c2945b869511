#if GTK
/// A handle to a `GtkListView` that shows a flat list, and changes only the rows that differ between snapshots.
///
/// Rows are recycled. Each row widget is made once, and is bound to a publisher of whichever item it is showing:
///
///     let list = GTKListView<Player>(gtk_list_view_new(nil, nil)) { player in
///         let label = GTKLabel(gtk_label_new(nil))
///         player.map(\.name).bind(to: label.text).store(in: label.bag)
///         return label
///     }
///     model.$players.bind(to: list.rows).store(in: list.bag)
public final class GTKListView<Row: Identifiable & Equatable & Sendable>: GTKWidget {
    private let controller: ListController<Row>

    override class var requiredType: GType { gtk_list_view_get_type() }

    /// Gives the list view at `pointer` a model and a factory. It belongs in a `GtkScrolledWindow`.
    ///
    /// - Parameters:
    ///   - pointer: A `GtkListView`.
    ///   - options: How snapshots are compared.
    ///   - row: Makes a row widget. Its publisher emits the current item, and then each one that takes its place.
    public init(
        _ pointer: UnsafeMutableRawPointer,
        options: ListOptions = ListOptions(),
        row: @escaping @MainActor (AnyPublisher<Row, Never>) -> GTKWidget
    ) {
        controller = ListController(options: options, isHeader: { _ in false }, makeWidget: { _, rows in row(rows) })
        super.init(pointer)
        controller.attach(to: GTKWidget(pointer))
    }

    /// Shows each snapshot that it is given. The keyboard's focus follows a visible row that moves. A list at its top
    /// stays there, and elsewhere rows that are inserted above do not move the view.
    public var rows: Binder<[Row], Never> { binder { [controller] _, rows in controller.show(rows) } }

    /// Makes each array of changes that it is given, in order, without comparing the rest of the list.
    public var changes: Binder<[RowChange<Row>], Never> {
        binder { [controller] _, changes in controller.apply(changes) }
    }

    /// The id of the selected row. The selection follows its row through moves and reloads, and waits for a row that
    /// has left the list to return.
    public var selection: ControlProperty<Row.ID?> { controller.selection }

    /// Whether the user can select several rows, with Control and Shift. Turning it off keeps the first of them.
    public var allowsMultipleSelection: Bool {
        get { controller.allowsMultipleSelection }
        set { controller.allowsMultipleSelection = newValue }
    }

    /// The ids of the selected rows, which follow them as ``selection`` does.
    ///
    /// The ids of rows that have left the list are kept through a Control-click, and dropped by a plain one.
    public var selectedIDs: ControlProperty<Set<Row.ID>> { controller.selectedIDs }

    /// Publishes a row when the user double-clicks it or presses Return on it.
    public var activations: AnyPublisher<Row, Never> { controller.activations }

    /// Publishes when at most half a screenful is left below the view, after scrolling and after each snapshot.
    ///
    /// A list that is too short to scroll is near its end, so binding this to `Pager.loadMore()` fills the view.
    public var nearEnd: AnyPublisher<Void, Never> { controller.nearEnd }
}
#endif
