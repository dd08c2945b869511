#if GTK
import RunnelGTK
import RunnelTesting

extension GTKWidget {
    /// This widget and all within it, in order.
    package var tree: [GTKWidget] {
        guard let first = gtk_widget_get_first_child(widget) else { return [self] }
        return [self] + sequence(first: first) { gtk_widget_get_next_sibling($0) }.flatMap { GTKWidget($0).tree }
    }

    package var isOnScreen: Bool { gtk_widget_get_mapped(widget) != 0 }

    /// The widgets of a class that are on screen within this one.
    package func all(_ type: GType) -> [GTKWidget] {
        tree.filter { $0.isOnScreen && g_type_is_a(runnel_type_of($0.widget), type) != 0 }
    }

    /// What the labels on screen within this widget say.
    package var texts: [String] { all(gtk_label_get_type()).map(\.labelText).filter { !$0.isEmpty } }

    /// What a label says, without any markup or mnemonic that it has parsed.
    package var labelText: String { String(cString: gtk_label_get_text(OpaquePointer(widget))) }

    /// Waits for a label that says `text`, and returns it.
    @discardableResult
    package func waitFor(_ text: String) async throws -> GTKWidget {
        var found: GTKWidget?
        try await waitFor("“\(text)”") {
            found = all(gtk_label_get_type()).first { $0.labelText == text && gtk_widget_get_width($0.widget) > 0 }
            return found != nil
        }
        return found ?? self
    }

    /// Waits for a condition. If it never holds, the error says what the widget showed instead.
    package func waitFor(_ goal: String, _ condition: () -> Bool) async throws {
        do {
            try await waitUntil(timeout: .seconds(20), condition)
        } catch {
            throw ProbeFailure(description: "Timed out waiting for \(goal). On screen: \(texts)")
        }
    }

    /// Waits until whatever has changed has been laid out and drawn.
    package func waitForFrames(_ count: Int = 2) async throws {
        let clock = gtk_widget_get_frame_clock(widget)
        let last = gdk_frame_clock_get_frame_counter(clock) + gint64(count)
        try await waitFor("\(count) frames") {
            gtk_widget_queue_draw(widget)
            return gdk_frame_clock_get_frame_counter(clock) >= last
        }
    }
}
#endif
