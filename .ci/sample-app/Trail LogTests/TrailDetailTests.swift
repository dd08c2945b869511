import Foundation
import Testing

@testable import Trail_Log

struct TrailDetailTests {
    @Test func showsLengthAndTime() {
        let model = TrailDetailModel()
        model.show(Trail.bundled[0])
        #expect(model.rows == [DetailRow(title: "Length", value: "12.5 km"), DetailRow(title: "Time", value: "4h 5m")])
    }

    @Test("Fixtures are beside the tests")
    func fixtures() throws {
        let file = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Fixtures/two trails.json")
        #expect(try JSONDecoder().decode([Trail].self, from: Data(contentsOf: file)).count == 2)
    }
}
