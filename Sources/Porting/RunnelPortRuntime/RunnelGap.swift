import Foundation

/// What ported code calls where Linux cannot do what a device does. `runnel-port` turns the calls into verdicts.
public enum RunnelGap {
    /// Ends the test, which counts as not run. `cause` completes "It needs …", as "AVPlayer" or "an archived Predicate"
    /// does.
    public static func trap(
        _ cause: String, _ kind: Kind = .behaviour, file: StaticString = #filePath, line: UInt = #line
    ) -> Never {
        let isRunnels = TestLog.isRunnels("\(file)")
        var entry = TestLog.Entry(.trap, file: isRunnels ? nil : "\(file)", line: Int(line))
        entry.cause = Cause(cause, kind)
        guard TestLog.write(entry) else {
            fatalError("This cannot run on Linux. It needs \(cause).", file: (file), line: line)
        }
        fflush(nil)
        // Where a stand-in traps, only a crash's stack can tell which line of the app's called it. The stack is lost
        // after `abort()`, because the C library keeps no frame pointers.
        if isRunnels { fatalError(cause) }
        _exit(0)
    }

    /// Lets the test go on, but makes a pass a qualified one. `cause` says what was assumed.
    public static func qualify(_ cause: String, file: StaticString = #filePath, line: UInt = #line) {
        TestLog.write(qualification: .init(.qualification, cause, file: "\(file)", line: Int(line)))
    }

    /// A trap that stands for a value of any type.
    public static func value<Value>(
        _ cause: String, _ kind: Kind = .behaviour, file: StaticString = #filePath, line: UInt = #line
    ) -> Value {
        trap(cause, kind, file: file, line: line)
    }

    /// Returns `value`. Swift evaluates `report` first, so a trap or a qualification can be put in front of any
    /// expression.
    public static func after<Value>(_ report: Void, _ value: Value) -> Value { value }
}
