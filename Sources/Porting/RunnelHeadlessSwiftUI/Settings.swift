/// The light or the dark appearance.
public enum ColorScheme: CaseIterable, Sendable {
    case light, dark
}

/// How far forward a scene is.
public enum ScenePhase: Comparable, Hashable, Sendable {
    case background, inactive, active
}

/// Whether a list is being edited.
public enum EditMode: Sendable {
    case inactive, transient, active

    /// Whether the mode is any but `inactive`.
    public var isEditing: Bool { self != .inactive }
}
