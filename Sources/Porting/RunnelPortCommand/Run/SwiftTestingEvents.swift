import Foundation
import RunnelPortRuntime

/// Reads the event stream that Swift Testing writes.
enum SwiftTestingEvents {
    private struct Record: Decodable {
        struct Event: Decodable {
            struct Message: Decodable { let text: String }
            struct Issue: Decodable {
                struct Location: Decodable {
                    let _filePath: String?
                    let line: Int
                }
                let isKnown: Bool
                let sourceLocation: Location?
            }
            let kind: String
            let messages: [Message]
            let issue: Issue?
        }
        let payload: Event
    }

    static func entries(in stream: Data) -> [TestLog.Entry] {
        let events = stream.split(separator: UInt8(ascii: "\n")).compactMap {
            try? JSONDecoder().decode(Record.self, from: $0).payload
        }
        func count(_ kind: String) -> Int { events.count { $0.kind == kind } }
        // Swift Testing passes a test with arguments even if each of its cases cancelled itself.
        let cancelledEveryCase = count("testCaseStarted") > 0 && count("testCaseCancelled") == count("testCaseStarted")
        let isSkipped = count("testSkipped") > 0 || count("testCancelled") > 0 || cancelledEveryCase
        let failures = events.compactMap { event -> TestLog.Entry? in
            guard let issue = event.issue, !issue.isKnown else { return nil }
            return TestLog.Entry(
                .failure, event.messages.map(\.text).joined(separator: "\n"), file: issue.sourceLocation?._filePath,
                line: issue.sourceLocation?.line)
        }
        return failures + (isSkipped ? [TestLog.Entry(.skip)] : [])
    }
}
