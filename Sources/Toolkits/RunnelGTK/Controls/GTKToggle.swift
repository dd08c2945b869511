#if GTK
/// A handle to a `GtkCheckButton`, `GtkToggleButton` or `GtkSwitch`.
public final class GTKToggle: GTKWidget {
    /// Whether it is checked, pressed or switched on.
    public var isOn: ControlProperty<Bool> { property("active") }
}
#endif
