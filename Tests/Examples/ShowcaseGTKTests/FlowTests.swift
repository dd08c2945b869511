#if GTK
import Foundation
import RunnelGTKProbe
import RunnelLoopback
import XCTest

/// Each app, used with real keys and clicks.
final class FlowTests: ShowcaseTestCase {
    @MainActor
    func testWeatherFollowsTyping() async throws {
        let window = try await open()
        try await window.waitFor("London") { window.texts.contains { $0.hasPrefix("London") } }

        try await Robot.press("ctrl+a")
        try await Robot.type("<b>nowhere")
        try await window.waitFor("City not found: “<b>nowhere”.")

        try await Robot.press("ctrl+a", "BackSpace")
        try await window.waitFor("Type the name of a city.")
        try await Robot.type("tokyo")
        try await window.waitFor("Tokyo") { window.texts.contains { $0.hasPrefix("Tokyo") } }
        XCTAssertFalse(window.texts.contains("Retry"))
        XCTAssertEqual(window.all(gtk_drawing_area_get_type()).count, 1)
    }

    @MainActor
    func testWeatherRetriesAfterAFailure() async throws {
        let server = try LoopbackServer(always: .json("{}"))
        let window = try await open("weather", "Oslo", "--provider", "open-meteo", "--base-url", "\(server.url)")
        try await window.waitFor("City not found: “Oslo”.")
        let requests = server.requests.count
        try await Robot.click(window.waitFor("Retry"))
        try await window.waitFor("another request") { server.requests.count > requests }
    }

    @MainActor
    func testSquadSearchesFiltersSortsAndShowsAPlayer() async throws {
        let window = try await open("squad")
        try await window.waitFor("24 players")
        try await window.choose("Goalkeepers", inPicker: 0)
        try await window.waitFor("3 of 24 players")

        try await Robot.click(window.waitFor("Théo Marchenoir"))
        try await window.waitFor("17/06/2006")
        try await window.choose("Name", inPicker: 1)
        let list = try window.list
        try await list.waitFor("the new order") { list.texts.first == "Idris Okonwale" }
        XCTAssertTrue(window.texts.contains("17/06/2006"))
        try await Robot.press("Escape")
        try await window.waitFor("Select a player.")

        try await Robot.press("ctrl+f")
        try await Robot.type("angel")
        try await window.waitFor("No goalkeepers match “angel”.")
        try await window.choose("All", inPicker: 0)
        try await list.waitFor("one player") { list.texts == ["Ángel Quiroval", "Attacking midfielder", "10"] }
    }

    @MainActor
    func testFeedLoadsMoreOnScrollingAndRetries() async throws {
        let window = try await open("feed")
        func count(after count: Int) async throws -> Int {
            var items = 0
            try await window.waitFor("more than \(count) items") {
                let status = window.texts.first { $0.hasSuffix("more to load") }
                items = status.flatMap { Int($0.prefix(while: \.isNumber)) } ?? 0
                return items > count
            }
            return items
        }
        // One page does not fill the view, so the second comes unasked.
        let filled = try await count(after: 10)
        try await Robot.scroll(window.list, notches: 15)
        _ = try await count(after: filled)

        try await window.choose("Error", inPicker: 0)
        let retry = try await window.waitFor("Retry")
        let disappearances = retry.signal("unmap").record()
        try await Robot.click(retry)
        try await window.waitFor("a second failure") { disappearances.values.count == 1 && retry.isOnScreen }
    }

    @MainActor
    func testLoginRejectsThenWelcomes() async throws {
        let window = try await open("login")
        let submit = try await window.waitFor("Log In")
        try await Robot.type("demo\tabc\t")
        try await window.waitFor("A password has at least 6 characters.")
        XCTAssertEqual(gtk_widget_is_sensitive(submit.widget), 0)

        try await Robot.press("alt+p", "ctrl+a")
        try await Robot.type("mistaken")
        try await Robot.press("Return")
        try await window.waitFor("Wrong user name or password.")

        try await Robot.press("ctrl+a")
        try await Robot.type("showcase")
        try await Robot.click(submit)
        try await window.waitFor("Welcome, demo. You are logged in.")
        try await Robot.click(window.waitFor("Log Out"))
        try await window.waitFor("User name")
        XCTAssertEqual(window.all(gtk_text_get_type()).map { $0.value(of: "text") }, ["", ""])
        XCTAssertFalse(window.texts.contains("Enter your user name."))
    }

    @MainActor
    func testTickerConvertsPricesAndSignalsABuy() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).csv")
        try Data("OAK,10\n<I>ELM,20\nOAK,12.5\nnonsense\n<I>ELM,15\n".utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let window = try await open("ticker", "--source", file.path)
        try await window.waitFor("Finished")
        try await window.waitFor("4 ticks, 1 bad line")

        try await Robot.press("alt+r", "ctrl+a", "2", "alt+b", "ctrl+a", "2", "8")
        let list = try window.list
        let rows = ["Gainers (1)", "OAK", "25.00", "+25.00%", "Losers (1)", "<I>ELM", "BUY", "30.00", "-25.00%"]
        try await list.waitFor("\(rows)") { list.texts == rows }

        try await Robot.press("x")
        try await window.waitFor("a complaint") { window.texts.contains { $0.hasPrefix("Buy above: ") } }
    }

    @MainActor
    func testEverythingWithoutTextOfItsOwnHasAnAccessibleLabel() async throws {
        let kinds = [
            gtk_entry_get_type(), gtk_search_entry_get_type(), gtk_password_entry_get_type(), gtk_drop_down_get_type(),
            gtk_list_view_get_type(), gtk_picture_get_type(), gtk_drawing_area_get_type(),
        ]
        let window = try await open()
        for (number, loaded) in zip(1..., ["Humidity", "Goalkeeper", "items", "Password", "%"]) {
            try await Robot.press("alt+\(number)")
            try await window.waitFor(loaded) { window.texts.contains { $0.contains(loaded) } }
            let widgets = kinds.flatMap(window.all)
            let unnamed = widgets.filter {
                gtk_test_accessible_has_property(OpaquePointer($0.widget), GTK_ACCESSIBLE_PROPERTY_LABEL) == 0
            }
            XCTAssertGreaterThan(widgets.count, 1)
            XCTAssertEqual(unnamed.map { String(cString: gtk_widget_get_name($0.widget)) }, [], "tab \(number)")
        }
    }

    @MainActor
    func testTabsSwitchByKeyAndClickAndKeepTheirState() async throws {
        let window = try await open("login")
        try await Robot.type("someone")
        try await Robot.press("alt+2")
        try await window.waitFor("24 players")
        try await Robot.click(window.waitFor("Login"))
        try await window.waitFor("User name")
        XCTAssertEqual(window.all(gtk_text_get_type()).first?.value(of: "text"), "someone")

        try await Robot.press("ctrl+q")
        try await waitUntil { window.widget == nil }
    }
}
#endif
