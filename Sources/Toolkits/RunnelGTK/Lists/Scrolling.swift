#if GTK
/// Watches a list view's scroll position. It holds the top through updates, and says when the end is near.
@MainActor
final class Scrolling {
    private let view: GTKWidget
    private let nearEndEvents: PassthroughSubject<Void, Never> = PassthroughSubject()
    private var framesUntilCheck: Int?

    init(_ view: GTKWidget) {
        self.view = view
        // The adjustment is replaced when the view is put in a scrolled window.
        view.property("vadjustment", as: GTKObject?.self).publisher
            .compactMap { $0 }
            .map { $0.signal("changed").merge(with: $0.signal("value-changed")) }
            .switchToLatest()
            .merge(with: view.signal("map"))
            .bind(to: self) { scrolling, _ in scrolling.checkAfterLayout() }
            .store(in: view.bag)
        AnyCancellable.onMainActor { self.nearEndEvents.send(completion: .finished) }.store(in: view.bag)
    }

    var nearEnd: AnyPublisher<Void, Never> {
        nearEndEvents.handleEvents(receiveSubscription: { @Sendable [weak self] _ in
            MainActor.runSoonest { [weak self] in self?.checkAfterLayout() }
        })
        .eraseToAnyPublisher()
    }

    func update(_ changeRows: () -> Void) {
        let wasAtTop = adjustment("value") == 0
        changeRows()
        // GTK follows the row that was at the top, which would hide those inserted above it.
        if wasAtTop, let widget = view.widget, adjustment("upper") > 0 {
            gtk_widget_activate_action_variant(widget, "list.scroll-to-item", g_variant_new_uint32(0))
        }
        if framesUntilCheck != nil { framesUntilCheck = 2 }
        checkAfterLayout()
    }

    private func adjustment(_ name: String) -> Double {
        view.value(of: "vadjustment", as: GTKObject?.self)?.value(of: name) ?? 0
    }

    /// The adjustment is stale until new rows are laid out. A frame ticks before its layout, hence two frames.
    private func checkAfterLayout() {
        guard framesUntilCheck == nil, let widget = view.widget, gtk_widget_get_mapped(widget) != 0 else { return }
        framesUntilCheck = 2
        gtk_widget_add_tick_callback(
            widget,
            { _, _, data in Unmanaged<Scrolling>.fromOpaque(data!).takeUnretainedValue().tick() ? 1 : 0 },
            Unmanaged.passRetained(self).toOpaque(),
            { Unmanaged<Scrolling>.fromOpaque($0!).release() })
    }

    /// Returns whether another tick is wanted.
    private func tick() -> Bool {
        framesUntilCheck = framesUntilCheck.flatMap { $0 > 1 ? $0 - 1 : nil }
        guard framesUntilCheck == nil else { return true }
        let page = adjustment("page-size")
        if adjustment("upper") - adjustment("value") - page <= page / 2 { nearEndEvents.send() }
        return false
    }
}
#endif
