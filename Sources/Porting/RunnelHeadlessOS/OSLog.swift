import Foundation

/// How much a message matters.
public struct OSLogType: RawRepresentable, Equatable, Sendable {
    /// Apple's number for the level.
    public var rawValue: UInt8

    /// Makes a level from its number.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// A notice.
    public static let `default`: OSLogType = OSLogType(rawValue: 0)
    /// Something that is helpful to know.
    public static let info: OSLogType = OSLogType(rawValue: 1)
    /// Something for developers.
    public static let debug: OSLogType = OSLogType(rawValue: 2)
    /// An error.
    public static let error: OSLogType = OSLogType(rawValue: 16)
    /// A bug.
    public static let fault: OSLogType = OSLogType(rawValue: 17)
}

/// Where messages go: to standard error, and to a record that tests can read.
public final class OSLog: NSObject, @unchecked Sendable {
    /// The log with no subsystem or category.
    public static let `default`: OSLog = OSLog(subsystem: "", category: "")
    /// The log that drops everything.
    public static let disabled: OSLog = OSLog(subsystem: "", category: "")

    /// The latest messages of all logs, oldest first.
    package static let recent: OSAllocatedUnfairLock<ArraySlice<String>> = OSAllocatedUnfairLock(initialState: [])

    private let label: String

    /// Makes the log of one part of an app.
    public init(subsystem: String, category: String) {
        label = subsystem.isEmpty && category.isEmpty ? "" : "[\(subsystem):\(category)] "
    }

    /// Whether messages of that level are kept.
    public func isEnabled(type: OSLogType) -> Bool { self !== OSLog.disabled }

    func write(_ message: String) {
        guard self !== OSLog.disabled else { return }
        OSLog.recent.withLock { messages in
            if messages.count == 10_000 { messages.removeFirst() }
            messages.append(message)
        }
        try? FileHandle.standardError.write(contentsOf: Data("\(label)\(message)\n".utf8))
    }
}
