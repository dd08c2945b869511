// The first window of docs/gtk.md.

#if GTK
import RunnelGTKProbe
import XCTest

@MainActor
func makeSearchWindow(for model: SearchModel) -> GTKWidget {
    let entry = GTKEntry(gtk_search_entry_new())
    entry.text.bind(to: model, \.query).store(in: entry.bag)

    let label = GTKLabel(gtk_label_new(nil))
    model.$titles.map { $0.value?.joined(separator: "\n") }.bind(to: label.text).store(in: label.bag)

    let box = GTKWidget(gtk_box_new(GTK_ORIENTATION_VERTICAL, 12))
    gtk_box_append(box.pointer(), entry.widget)
    gtk_box_append(box.pointer(), label.widget)

    let window = GTKWidget(gtk_window_new())
    gtk_window_set_child(window.pointer(), box.widget)
    // Bindings hold the model weakly, so the window keeps it.
    AnyCancellable { withExtendedLifetime(model) {} }.store(in: window.bag)
    return window
}

final class FirstWindowTests: WidgetTestCase {
    @MainActor
    func testTheWindowShowsASearchAndKeepsItsModelUntilItIsDestroyed() async throws {
        try await withLeakCheck { leaks in
            let window = makeSearchWindow(for: leaks.track(SearchModel(scheduler: .immediate) { ["Found \($0)"] }))
            gtk_window_present(window.pointer())

            let entry = try XCTUnwrap(window.all(gtk_search_entry_get_type()).first)
            gtk_editable_set_text(entry.pointer(), "dune")
            try await window.waitFor("Found dune")

            gtk_window_destroy(window.pointer())
            try await waitUntil { window.pointer() as OpaquePointer? == nil }
        }
    }
}
#endif
