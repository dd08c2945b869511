#if GTK
/// A `GListModel` of blank items, each made when it is first asked for.
///
/// It tells a list view only how many rows there are and where they change. What a row shows is looked up by position.
///
/// - States: without its `GListModel`, before ``makeObject()`` and after GTK has freed that; or with it.
/// - Owner: the ``ListController``, and the `GListModel`.
/// - Threads: the main thread.
@MainActor
final class ListModel {
    private var items: [Item?] = []
    private var object: UnsafeMutablePointer<GObject>?

    /// Makes the `GListModel`, which keeps `self` alive. The caller owns the returned reference.
    func makeObject() -> OpaquePointer {
        let object: UnsafeMutablePointer<GObject> = Self.instantiate(Self.type)
        g_object_set_qdata_full(object, Self.quark, Unmanaged.passRetained(self).toOpaque()) { pointer in
            let model = Unmanaged<ListModel>.fromOpaque(pointer!).takeRetainedValue()
            MainActor.assumeIsolated { model.object = nil }
        }
        self.object = object
        return OpaquePointer(object)
    }

    var count: Int { items.count }

    func splice(at position: Int, removing removed: Int, adding added: Int) {
        guard let object, removed > 0 || added > 0 else { return }
        items.replaceSubrange(position..<position + removed, with: repeatElement(nil, count: added))
        g_list_model_items_changed(OpaquePointer(object), guint(position), guint(removed), guint(added))
    }

    private func item(at position: Int) -> Item? {
        guard position < items.count else { return nil }
        if items[position] == nil { items[position] = Item(object: Self.instantiate(runnel_type_object())) }
        return items[position]
    }

    private final class Item {
        let object: UnsafeMutablePointer<GObject>

        init(object: UnsafeMutablePointer<GObject>) { self.object = object }
        deinit { g_object_unref(object) }
    }

    // MARK: The GObject class

    private static let quark: GQuark = g_quark_from_string("runnel-list-model")

    private static let type: GType = {
        let type = g_type_register_static_simple(
            runnel_type_object(), "RunnelListModel", guint(MemoryLayout<GObjectClass>.size), nil,
            guint(MemoryLayout<GObject>.size), nil, GTypeFlags(rawValue: 0))
        var info = GInterfaceInfo()
        info.interface_init = { pointer, _ in
            let interface = pointer!.assumingMemoryBound(to: GListModelInterface.self)
            interface.pointee.get_item_type = { _ in runnel_type_object() }
            interface.pointee.get_n_items = { guint(ListModel.behind($0).count) }
            interface.pointee.get_item = { list, position in
                ListModel.behind(list).item(at: Int(position)).map { g_object_ref($0.object) }
            }
        }
        g_type_add_interface_static(type, g_list_model_get_type(), &info)
        return type
    }()

    private static func behind(_ list: OpaquePointer?) -> ListModel {
        Unmanaged<ListModel>.fromOpaque(g_object_get_qdata(UnsafeMutablePointer(list), quark)).takeUnretainedValue()
    }

    private static func instantiate(_ type: GType) -> UnsafeMutablePointer<GObject> {
        g_object_new_with_properties(type, 0, nil, nil)
    }
}
#endif
