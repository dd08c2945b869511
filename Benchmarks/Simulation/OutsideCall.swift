#if os(Linux)
import Foundation

/// What the seam adds to a call outside any simulation: its definition against the library's own, in turns.
struct OutsideCall {
    typealias Pointer = UnsafeMutableRawPointer

    let name: String
    let library: String
    let symbol: String
    /// Makes that many calls of the function at that address, and returns the time that they took.
    let time: @Sendable (_ function: Pointer, _ calls: Int) -> Double

    static let all: [OutsideCall] = [
        OutsideCall(name: "DispatchQueue.async", library: "libdispatch.so", symbol: "dispatch_async") {
            function, calls in
            typealias Async = @convention(c) (Pointer, @escaping @convention(block) () -> Void) -> Void
            let async = unsafeBitCast(function, to: Async.self)
            // The main queue is busy with this, so no other thread's work is counted.
            let main = dlsym(nil, "_dispatch_main_q")!
            return timed(calls / 10) { async(main) { _ = calls } }
        },
        OutsideCall(name: "Date()", library: "libc.so.6", symbol: "clock_gettime") { function, calls in
            let read = unsafeBitCast(
                function, to: (@convention(c) (Int32, UnsafeMutablePointer<timespec>) -> Int32).self)
            var now = timespec()
            return timed(calls) { _ = read(CLOCK_REALTIME, &now) }
        },
        OutsideCall(name: "NSLock", library: "libc.so.6", symbol: "pthread_mutex_lock") { function, calls in
            let lock = unsafeBitCast(
                function, to: (@convention(c) (UnsafeMutablePointer<pthread_mutex_t>) -> Int32).self)
            var mutex = pthread_mutex_t()
            return timed(calls) {
                _ = lock(&mutex)
                pthread_mutex_unlock(&mutex)
            }
        },
    ]

    func report(calls: Int) {
        let (seams, own) = (dlsym(nil, symbol)!, dlsym(dlopen(library, RTLD_NOW), symbol)!)
        precondition(seams != own, "The seam does not define \(symbol).")
        var (with, without) = (Double.infinity, Double.infinity)
        for _ in 0..<30 {
            with = min(with, time(seams, calls))
            without = min(without, time(own, calls))
        }
        let figures = String(format: "%.1f ns with the seam, %.1f without, ratio %.2f", with, without, with / without)
        print("outside, \(symbol) as under \(name): \(figures)")
    }

    /// Nanoseconds for one call.
    private static func timed(_ calls: Int, _ call: () -> Void) -> Double {
        let start = cpuSeconds()
        for _ in 0..<calls { call() }
        return (cpuSeconds() - start) * 1e9 / Double(calls)
    }
}
#endif
