import XCTest

@testable import Trail_Log

final class AppTests: XCTestCase {
    func testRanking() {
        let model = RankingViewModel()
        model.rank(Trail.bundled + [Trail(name: "Stroll", metres: 900, duration: 600)])
        XCTAssertEqual(model.longest?.name, "Ridge")
    }

    func testAModelBesideItsView() {
        XCTAssertFalse(SettingsScreen.ViewModel().showsMiles)
    }

    func testTheDevice() {
        XCTAssertEqual(AboutViewModel().caption, "Trail Log for iPhone")
        XCTAssertNotNil(ProcessInfo.processInfo.environment["XCTestConfigurationFilePath"])
        let formatter = DateFormatter()
        (formatter.dateStyle, formatter.timeZone) = (.medium, .gmt)
        XCTAssertEqual(formatter.string(from: Date(timeIntervalSince1970: 0)), "Jan 1, 1970")
        XCTAssertEqual([Locale.current.identifier] + Locale.preferredLanguages, ["en_US", "en-US"])
        XCTAssertEqual([Calendar.current.firstWeekday, Locale(identifier: "en_001").calendar.firstWeekday], [1, 2])
    }

    func testSyncing() async {
        let model = SyncViewModel()
        await model.sync(Trail.bundled)
        XCTAssertEqual(model.status, "Saved")
    }

    #if FROM_XCODE
    @MainActor func testTheProjectsSettings() async {
        XCTAssertEqual(Bundle.main.object(forInfoDictionaryKey: "TrailRegion") as? String, "Highlands")
        XCTAssertEqual(platformName(), Trail_Log.platformName())
        let stayed = await runsOnTheMainThread()
        XCTAssertTrue(stayed)
    }
    #endif
}

#if os(Linux)
import RunnelUITesting

@MainActor
final class JournalTests: XCTestCase {
    func testAddingAnEntry() throws {
        let screen = HeadlessScreen(
            try XCTUnwrap(UIStoryboard(name: "Journal", bundle: nil).instantiateInitialViewController()))
        try screen.type("Rain", into: "Entry")
        try screen.tap("Add")
        XCTAssertTrue(screen.shows("• Rain"), "\(screen)")
    }
}
#endif
