import RunnelTesting
import XCTest

/// The module imports no test framework, so it serves XCTest as well.
final class XCTestUsageTests: XCTestCase {
    func testRecordingOnATestScheduler() async throws {
        let scheduler = TestScheduler()
        let recorder = Just(1).delay(for: 60, scheduler: scheduler).record(on: scheduler)
        scheduler.advance(by: .seconds(60))
        let value = try await recorder.next()
        XCTAssertEqual(value, 1)
    }

    func testAMismatchIsAnErrorThatExplainsItself() {
        XCTAssertThrowsError(try Marbles().expect(Just(1), "(2|)")) { error in
            XCTAssertTrue(error.localizedDescription.contains("expected '2' at tick 0, got '1' at tick 0"))
        }
    }
}
