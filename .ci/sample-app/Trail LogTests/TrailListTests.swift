import Combine
import XCTest

@testable import Trail_Log

@MainActor
final class TrailListTests: XCTestCase {
    private var model: TrailListViewModel!

    override func setUpWithError() throws {
        let url = try XCTUnwrap(Bundle(for: Self.self).url(forResource: "two trails", withExtension: "json"))
        model = TrailListViewModel(trails: try JSONDecoder().decode([Trail].self, from: Data(contentsOf: url)))
    }

    func testDeleting() {
        model.delete(at: [0])
        XCTAssertEqual(model.rows.map(\.tint), [.red])
    }

    func testSearching() {
        let searched = expectation(description: "searched")
        let subscription = model.$rows.dropFirst().sink { _ in searched.fulfill() }
        model.query = "La"
        wait(for: [searched], timeout: 60)
        subscription.cancel()
        XCTAssertEqual(model.rows.map(\.trail.name), ["Lake"])
    }

    func testSelecting() async throws {
        model.select(try XCTUnwrap(model.rows.first))
        XCTAssertEqual(model.path.count, 1)
    }

    #if os(Linux)
    func testAnHourPasses() async throws {
        try XCTSkipUnless(ProcessInfo.processInfo.environment["RUNNEL_SIMULATE"] == "1")
        let start = Date()
        try await Task.sleep(for: .seconds(3600))
        XCTAssertGreaterThanOrEqual(Date().timeIntervalSince(start), 3600)
    }

    func testOpeningHelp() {
        HeadlessDevice.reset()
        model.openHelp()
        XCTAssertEqual(HeadlessDevice.openedURLs.map(\.path), ["/help"])
    }
    #endif
}
