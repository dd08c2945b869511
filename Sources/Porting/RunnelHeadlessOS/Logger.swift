/// Writes messages to a log, hiding the values that are private.
///
/// The attribute on each method has the compiler insist on a literal, as it does for Apple's.
public struct Logger: Sendable {
    private let destination: OSLog

    /// Makes a logger for one part of an app.
    public init(subsystem: String, category: String) { destination = OSLog(subsystem: subsystem, category: category) }

    /// Makes a logger for the default log.
    public init() { destination = .default }

    /// Makes a logger for `logObj`.
    public init(_ logObj: OSLog) { destination = logObj }

    /// Writes a message of the given level.
    @_semantics("oslog.log_with_level")
    public func log(level: OSLogType, _ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a notice.
    @_semantics("oslog.requires_constant_arguments")
    public func log(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a trace.
    @_semantics("oslog.requires_constant_arguments")
    public func trace(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a message for developers.
    @_semantics("oslog.requires_constant_arguments")
    public func debug(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes something that is helpful to know.
    @_semantics("oslog.requires_constant_arguments")
    public func info(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a notice.
    @_semantics("oslog.requires_constant_arguments")
    public func notice(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a warning.
    @_semantics("oslog.requires_constant_arguments")
    public func warning(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes an error.
    @_semantics("oslog.requires_constant_arguments")
    public func error(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a critical event.
    @_semantics("oslog.requires_constant_arguments")
    public func critical(_ message: OSLogMessage) { destination.write(message.text) }

    /// Writes a bug.
    @_semantics("oslog.requires_constant_arguments")
    public func fault(_ message: OSLogMessage) { destination.write(message.text) }
}
