#if os(Linux)
import RunnelTesting

/// Whether this build can name lines. Without debug information, a place is the name of a function.
let hasLineTables = SourcePlace.current().description.contains(".swift:")

/// Whether functions may have been inlined into their callers.
let isOptimised = !_isDebugAssertConfiguration()

/// Notes the line that it is written on, for a place that a report should name.
final class Mark: @unchecked Sendable {
    private var line = ""
    private var function = ""

    func callAsFunction<Value>(
        _ value: Value, fileID: String = #fileID, line: Int = #line, function: String = #function
    ) -> Value {
        self.line = "\(fileID.split(separator: "/").last!):\(line)"
        self.function = String(function.prefix { $0 != "(" })
        return value
    }

    func isNamed(in report: some CustomStringConvertible) -> Bool {
        report.description.contains(hasLineTables ? line : function)
    }
}
#endif
