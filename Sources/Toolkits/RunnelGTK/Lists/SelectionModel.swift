#if GTK
/// A list view's `GtkSelectionModel`, which is of one class for a single row and of another for several.
///
/// - States: single or multiple. Changing between them gives the view a new model over the same rows.
/// - Owner: the ``ListController``. The view owns the `GtkSelectionModel`.
/// - Threads: the main thread.
@MainActor
final class SelectionModel {
    /// Emits when the selected positions change, whoever changed them.
    let changes: PassthroughSubject<Void, Never> = PassthroughSubject()

    private let view: GTKWidget
    private var model: GTKObject!
    private var subscription: AnyCancellable?

    /// Takes over the caller's reference to `rows`, a `GListModel`.
    init(_ view: GTKWidget, rows: OpaquePointer) {
        self.view = view
        install(rows, selecting: [])
    }

    var allowsMultiple: Bool = false {
        didSet {
            guard allowsMultiple != oldValue, model.object != nil else { return }
            guard let rows = model.value(of: "model", as: GTKObject?.self)?.object else { return }
            let selected = positions
            install(OpaquePointer(g_object_ref(rows)), selecting: selected)
            if selected.count > 1 { changes.send() }
        }
    }

    var positions: [Int] {
        get {
            guard let pointer: OpaquePointer = model.pointer() else { return [] }
            let set = gtk_selection_model_get_selection(pointer)
            defer { gtk_bitset_unref(set) }
            return (0..<gtk_bitset_get_size(set)).map { Int(gtk_bitset_get_nth(set, guint($0))) }
        }
        set {
            guard allowsMultiple else { return model.set("selected", to: newValue.first ?? Int(guint.max)) }
            guard let pointer: OpaquePointer = model.pointer() else { return }
            let (set, all) = (gtk_bitset_new_empty(), gtk_bitset_new_range(0, g_list_model_get_n_items(pointer)))
            for position in newValue { gtk_bitset_add(set, guint(position)) }
            gtk_selection_model_set_selection(pointer, set, all)
            gtk_bitset_unref(set)
            gtk_bitset_unref(all)
        }
    }

    /// Whether the user is adding to the selection or taking from it. GTK reports only the result, so this asks whether
    /// Control is held.
    var isToggling: Bool {
        guard allowsMultiple, let widget = view.widget,
            let seat = gdk_display_get_default_seat(gtk_widget_get_display(widget)),
            let keyboard = gdk_seat_get_keyboard(seat)
        else { return false }
        return gdk_device_get_modifier_state(keyboard).rawValue & GDK_CONTROL_MASK.rawValue != 0
    }

    private func install(_ rows: OpaquePointer, selecting selected: [Int]) {
        subscription = nil
        if allowsMultiple {
            model = GTKObject(gtk_multi_selection_new(rows))
        } else {
            model = GTKObject(gtk_single_selection_new(rows))
            model.set("autoselect", to: false)
            model.set("can-unselect", to: true)
        }
        positions = selected
        view.set("model", to: model)
        g_object_unref(model.object)
        subscription = model.signal("selection-changed").sink { [changes] in changes.send() }
    }
}
#endif
