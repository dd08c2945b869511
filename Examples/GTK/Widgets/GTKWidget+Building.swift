#if GTK
import RunnelGTK

extension GTKWidget {
    func with(_ property: String, _ value: some GTKValue) -> Self {
        set(property, to: value)
        return self
    }

    func with(_ property: String, _ object: GTKObject) -> Self { with(property, Optional(object)) }

    func with(_ property: String, _ constant: some RawRepresentable<UInt32>) -> Self {
        with(property, Int(constant.rawValue))
    }

    func styled(_ classes: String...) -> Self {
        for name in classes { gtk_widget_add_css_class(widget, name) }
        return self
    }

    func expanding() -> Self { with("hexpand", true) }

    func aligned(_ alignment: GtkAlign) -> Self { with("halign", alignment) }

    func styled(_ name: String, while condition: some Publisher<Bool, Never>) -> Self {
        binding(condition, to: hasStyleClass(name))
    }

    func shown(while condition: some Publisher<Bool, Never>) -> Self { binding(condition, to: isVisible) }

    /// Gives the widget a name for screen readers.
    func named(_ name: String) -> Self { binding(Just(name), to: accessibleLabel) }

    func binding<Value>(_ values: some Publisher<Value, Never>, to binder: Binder<Value, Never>) -> Self {
        values.bind(to: binder).store(in: bag)
        return self
    }

    /// Keeps `model` alive until the widget is destroyed. Bindings hold a model weakly, so its screen must own it.
    func owning(_ model: AnyObject) -> Self {
        AnyCancellable { withExtendedLifetime(model) {} }.store(in: bag)
        return self
    }

    /// Adds a child to a box.
    func append(_ child: GTKWidget) {
        gtk_box_append(pointer(), child.widget)
    }

    func appending(_ children: [GTKWidget]) -> Self {
        children.forEach(append)
        return self
    }

    /// Fills a box with what `children` makes of each value: for content too short and too rarely changed for a list.
    func containing<Value: Equatable>(
        _ values: some Publisher<Value, Never>, children: @escaping @MainActor (Value) -> [GTKWidget]
    ) -> Self {
        binding(
            values.removeDuplicates(),
            to: binder { _, value in
                while let child = gtk_widget_get_first_child(self.widget) { gtk_box_remove(self.pointer(), child) }
                children(value).forEach(self.append)
            })
    }
}

extension GTKLabel {
    func wrapping() -> Self { with("wrap", true).with("wrap-mode", PANGO_WRAP_WORD_CHAR) }

    func truncating() -> Self { with("ellipsize", PANGO_ELLIPSIZE_END) }

    func centred() -> Self { with("xalign", 0.5).with("justify", GTK_JUSTIFY_CENTER) }

    /// Aligns a figure to the right of a column that is at least `width` characters wide.
    func figure(width: Int) -> Self { with("xalign", 1.0).with("width-chars", width).styled("figures") }
}
#endif
