#if GTK
/// Reads a list view's scroll position, holds its top through updates, and says when its rows have been laid out.
///
/// - States: idle, or counting frames until layout is done.
/// - Owner: the ``ListController``, and the widget's frame clock while it counts.
/// - Threads: the main thread.
@MainActor
final class Scrolling {
    private let view: GTKWidget
    private var waiting: (frames: Int, action: @MainActor () -> Void)?

    init(_ view: GTKWidget) {
        self.view = view
    }

    /// Publishes when the view scrolls, changes size or appears.
    var movements: some Publisher<Void, Never> {
        // The adjustment is replaced when the view is put in a scrolled window.
        view.property("vadjustment", as: GTKObject?.self).publisher
            .compactMap { $0 }
            .map { $0.signal("changed").merge(with: $0.signal("value-changed")) }
            .switchToLatest()
            .merge(with: view.signal("map"))
    }

    /// In pixels.
    var extent: (visible: Double, remaining: Double) {
        let page = adjustment("page-size")
        return (page, adjustment("upper") - adjustment("value") - page)
    }

    func update(_ changeRows: () -> Void) {
        let wasAtTop = adjustment("value") == 0
        changeRows()
        // GTK follows the row that was at the top, which would hide those inserted above it.
        if wasAtTop, adjustment("upper") > 0 { view.activate("list.scroll-to-item", with: g_variant_new_uint32(0)) }
        waiting?.frames = 2
    }

    /// The adjustment is stale until new rows are laid out. A frame ticks before its layout, hence two frames.
    ///
    /// It drops `action` if the view is hidden, or if one is waiting already.
    func afterLayout(_ action: @escaping @MainActor () -> Void) {
        guard waiting == nil, let widget = view.widget, gtk_widget_get_mapped(widget) != 0 else { return }
        waiting = (frames: 2, action)
        gtk_widget_add_tick_callback(
            widget,
            { _, _, data in Unmanaged<Scrolling>.fromOpaque(data!).takeUnretainedValue().tick() ? 1 : 0 },
            Unmanaged.passRetained(self).toOpaque(),
            { Unmanaged<Scrolling>.fromOpaque($0!).release() })
    }

    private func adjustment(_ name: String) -> Double {
        view.value(of: "vadjustment", as: GTKObject?.self)?.value(of: name) ?? 0
    }

    /// Returns whether another tick is wanted.
    private func tick() -> Bool {
        waiting?.frames -= 1
        guard waiting?.frames == 0 else { return true }
        waiting.take()?.action()
        return false
    }
}
#endif
