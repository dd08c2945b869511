#if GTK
/// A handle to any `GtkWidget`.
public class GTKWidget: GTKObject {
    override class var requiredType: GType { gtk_widget_get_type() }

    /// The widget, or `nil` once it has been destroyed.
    public var widget: UnsafeMutablePointer<GtkWidget>? { object.map(Self.widget) }

    /// Shows or hides the widget.
    public var isVisible: Binder<Bool, Never> { property("visible").binder }

    /// Lets the widget take input, or greys it out.
    public var isEnabled: Binder<Bool, Never> { property("sensitive").binder }

    /// Sets the name that a screen reader gives the widget.
    public var accessibleLabel: Binder<String, Never> {
        binder { object, label in runnel_set_accessible_label(OpaquePointer(object), label.withoutNulls) }
    }

    /// Adds or removes a CSS class.
    public func hasStyleClass(_ name: String) -> Binder<Bool, Never> {
        binder { object, isOn in
            (isOn ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(Self.widget(object), name)
        }
    }

    /// Publishes whether the keyboard focus is in the widget or one of its children, then each change.
    public var containsFocus: AnyPublisher<Bool, Never> {
        ControlProperty(
            lifetime,
            get: { _ in self.widget.map { gtk_widget_get_state_flags($0).rawValue & Self.focusWithin != 0 } ?? false },
            set: { _, _ in },
            changes: signal("state-flags-changed")
        )
        .publisher
    }

    /// Runs one of the widget's actions, and frees `parameter` if it is floating, which GTK leaves to its caller.
    func activate(_ action: String, with parameter: OpaquePointer) {
        g_variant_ref_sink(parameter)
        defer { g_variant_unref(parameter) }
        if let widget { gtk_widget_activate_action_variant(widget, action, parameter) }
    }

    private static let focusWithin: UInt32 = GTK_STATE_FLAG_FOCUS_WITHIN.rawValue

    private static func widget(_ object: UnsafeMutablePointer<GObject>) -> UnsafeMutablePointer<GtkWidget> {
        UnsafeMutablePointer(OpaquePointer(object))
    }
}
#endif
