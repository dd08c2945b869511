#if GTK
import RunnelGTK

/// The showcase's style classes. Backgrounds and text colours come from the desktop's theme, so a dark one works too.
@MainActor
enum Theme {
    private static var isInstalled: Bool = false

    static func install() {
        guard !isInstalled else { return }
        isInstalled = true
        let provider = gtk_css_provider_new()
        gtk_css_provider_load_from_data(provider, styles, -1)
        gtk_style_context_add_provider_for_display(
            gdk_display_get_default(), OpaquePointer(provider), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
        g_object_unref(provider)
    }

    private static let styles: String = """
        .screen { padding: 18px; }
        .card { background: @theme_base_color; border: 1px solid alpha(@borders, 0.7); border-radius: 10px; }
        .padded { padding: 20px; }
        .card listview { background: none; }
        .card listview > row { padding: 7px 14px; border-bottom: 1px solid alpha(@borders, 0.3); }
        .card listview > row:not(.activatable) { background: alpha(@theme_fg_color, 0.05); }

        .huge { font-size: 320%; font-weight: 300; }
        .headline { font-size: 150%; font-weight: bold; }
        .strong { font-weight: bold; }
        .small { font-size: 88%; }
        .figures { font-feature-settings: "tnum"; }
        .problem { color: mix(@error_color, @theme_fg_color, 0.15); }
        .banner { background: alpha(@error_color, 0.1); border-radius: 8px; padding: 10px 14px; }
        .badge { background: #f6d32d; color: #3d3000; border-radius: 9px; padding: 1px 9px; font-size: 80%; }
        .avatar { background: alpha(currentColor, 0.1); border-radius: 50%; }
        .accent { color: #3584e4; }
        .gain { color: mix(#26a269, @theme_fg_color, 0.15); }
        .loss { color: mix(#e01b24, @theme_fg_color, 0.15); }
        row:selected .gain, row:selected .loss { color: inherit; }
        """
}
#endif
