import RunnelPortRuntime
import XCTest

/// Writes what XCTest records to the log that `runnel-port` reads.
final class LoggingObserver: XCTestObservation {
    func testCase(_ test: XCTestCase, didFailWithDescription text: String, inFile file: String?, atLine line: Int) {
        // XCTest writes the dash even if the assertion has no message.
        TestLog.write(.init(.failure, text.hasSuffix(" - ") ? String(text.dropLast(3)) : text, file: file, line: line))
    }

    func testCaseDidFinish(_ test: XCTestCase) {
        if test.testRun?.hasBeenSkipped == true { TestLog.write(.init(.skip)) }
    }
}
