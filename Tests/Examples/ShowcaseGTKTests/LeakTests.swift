#if GTK
import RunnelGTKProbe
import ShowcaseOptions
import XCTest

@testable import ShowcaseGTK

final class LeakTests: ShowcaseTestCase {
    @MainActor
    func testOpeningAndClosingScreensAThousandTimesLeaksNothing() async throws {
        let window = try await Stage.show(label("Empty"))
        var widgets: [GTKWidget] = []

        try await withLeakCheck(timeout: .seconds(20)) { leaks in
            let screens: [(make: () -> GTKWidget, loaded: String)] = [
                ({ weatherScreen(leaks.track(WeatherOptions().makeViewModel())) }, "Humidity"),
                ({ squadScreen(leaks.track(SquadOptions().makeViewModel())) }, "Goalkeeper"),
                ({ feedScreen(leaks.track(FeedOptions().makeViewModel())) }, "items"),
                ({ loginScreen(leaks.track(LoginOptions().makeViewModel())) }, "Password"),
                ({ tickerScreen(leaks.track(TickerOptions().makeViewModel())) }, "%"),
            ]
            for round in 0..<1000 {
                let (make, loaded) = screens[round % screens.count]
                let screen = make()
                window.set("child", to: screen as GTKObject?)
                // Most are closed with their work in flight, and some once it has filled them.
                if round % 500 < screens.count {
                    try await screen.waitFor(loaded) { screen.texts.contains { $0.contains(loaded) } }
                }
                await Task.yield()
                widgets += screen.tree
                window.set("child", to: nil as GTKObject?)
                widgets.removeAll { $0.widget == nil }
            }
        }
        try await window.waitForFrames()
        XCTAssertEqual(widgets.compactMap(\.widget).map { String(cString: gtk_widget_get_name($0)) }, [])
    }
}
#endif
