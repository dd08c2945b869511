import Combine
import XCTest

final class CombineTests: XCTestCase {
    func testACancelThatOnlyRunnelSends() {
        let subject = PassthroughSubject<Int, CancellationError>()
        var isCancelled = false
        let token = subject.handleEvents(receiveCancel: { isCancelled = true })
            .flatMap { _ in Fail<Int, CancellationError>(error: CancellationError()) }
            .sink(receiveCompletion: { _ in }, receiveValue: { _ in })
        subject.send(1)
        XCTAssertTrue(isCancelled)
        token.cancel()
    }

    func testAStandInThatTrapsInASink() {
        var matches = false
        _ = Just("a").sink { matches = NSPredicate().evaluate(with: $0) }
        XCTAssertTrue(matches)
    }
}
