#if os(Linux)
import Foundation

/// What the kernel knows of one of this process's threads or children. A busy machine changes none of it.
struct KernelThread {
    let id: Int32

    var isAsleep: Bool { Self.state(at: "/proc/self/task/\(id)/stat") ?? "S" == "S" }

    var processorTime: Span {
        // The kernel's name for a thread's clock, as `pthread_getcpuclockid` makes it.
        var time = timespec()
        clock_gettime(~id << 3 | 6, &time)
        return Span(time)
    }

    /// Returns `true` until the process has ended and been waited for.
    static func exists(process id: pid_t) -> Bool { state(at: "/proc/\(id)/stat") != nil }

    private static func state(at path: String) -> Character? {
        (try? String(contentsOfFile: path, encoding: .utf8))?.split(separator: ")").last?.dropFirst().first
    }
}
#endif
