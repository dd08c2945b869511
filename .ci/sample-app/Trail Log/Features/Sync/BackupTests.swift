import XCTest

@testable import Trail_Log

final class BackupTests: XCTestCase {
    func testBackingUp() async {
        let model = BackupViewModel()
        await model.backUp()
        XCTAssertEqual(model.sync.status, "Saved")
    }
}
