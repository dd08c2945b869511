// The first window and the list of docs/gtk.md.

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

final class GuideTests: WidgetTestCase {
    @MainActor
    func testTheWindowShowsASearchAndKeepsItsModelUntilItIsDestroyed() async throws {
        try await withLeakCheck { leaks in
            let window = makeSearchWindow(for: leaks.track(SearchModel { ["Found \($0)"] }))
            gtk_window_present(window.pointer())

            let entry = try XCTUnwrap(window.all(gtk_search_entry_get_type()).first)
            gtk_editable_set_text(entry.pointer(), "dune")
            try await window.waitFor("Found dune")

            gtk_window_destroy(window.pointer())
            try await waitUntil { window.pointer() as OpaquePointer? == nil }
        }
    }

    @MainActor
    func testAShortListLoadsEveryPageAndShowsAnEdit() async throws {
        struct Contact: Identifiable, Equatable {
            let id: Int
            let name: String
        }
        let pager = Pager(first: 0) { number in
            Just(Page(items: [Contact(id: number, name: "Contact \(number)")], next: number < 2 ? number + 1 : nil))
        }

        let list = GTKListView<Contact>(gtk_list_view_new(nil, nil)) { contact in
            let label = GTKLabel(gtk_label_new(nil))
            contact.map(\.name).bind(to: label.text).store(in: label.bag)
            return label
        }
        pager.$state.map(\.items).bind(to: list.rows).store(in: list.bag)
        list.nearEnd.sink { pager.loadMore() }.store(in: list.bag)

        let scroller = GTKWidget(gtk_scrolled_window_new())
        gtk_scrolled_window_set_child(scroller.pointer(), list.widget)

        let window = try await Stage.show(scroller)
        try await window.waitFor("Contact 2")
        pager.update(Contact(id: 1, name: "Ada"))
        try await window.waitFor("Ada")
        XCTAssertEqual(window.texts, ["Contact 0", "Ada", "Contact 2"])
    }
}
#endif
