#if GTK
import RunnelGTKProbe
import ShowcaseOptions
import XCTest

@testable import ShowcaseGTK

class ShowcaseTestCase: XCTestCase {
    override func setUp() async throws { try await Stage.start() }
    override func tearDown() async throws { await Stage.clear() }

    /// Opens the window as the command line would, and puts the pointer over it so that it gets the keys.
    @MainActor
    func open(_ words: String..., environment: [String: String] = [:]) async throws -> GTKWidget {
        let window = openMainWindow(for: try Invocation(words, environment: environment, alwaysInteractive: true))
        try await Robot.point(at: window)
        try await window.waitFor("the focus") { window.value(of: "is-active") && window.focus != nil }
        return window
    }
}

extension GTKWidget {
    var focus: GTKObject? { value(of: "focus-widget") }

    var list: GTKWidget { get throws { try XCTUnwrap(all(gtk_list_view_get_type()).first) } }

    func choose(_ option: String, inPicker index: Int) async throws {
        let picker = all(gtk_drop_down_get_type())[index]
        try await Robot.click(picker)
        try await Robot.click(picker.waitFor(option))
        try await picker.waitFor("the picker to close") { picker.texts == [option] }
        // GTK leaves the focus on the closed list's row for a moment, and a key that is pressed then is lost.
        try await waitFor("the focus to come back") {
            gtk_root_get_focus(gtk_widget_get_root(widget)).map { gtk_widget_get_mapped($0) != 0 } ?? true
        }
    }
}
#endif
