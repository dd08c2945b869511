import Foundation
import RunnelTesting

extension Workload {
    #if canImport(Darwin)
    static let virtualTime: [Workload] = []
    #else
    /// Moving a virtual timeline. At its normal size, the timer ticks for one hour.
    static let virtualTime: [Workload] = [
        Workload(name: "virtual-hour", size: 18_000) { meter in
            var ticks = 0
            withVirtualTime { time in
                let token = Timer.publish(every: 0.2, on: .main, in: .common).autoconnect().sink { _ in ticks += 1 }
                meter.time(events: meter.size) { time.advance(by: .milliseconds(200 * meter.size)) }
                token.cancel()
            }
            try meter.check(ticks, is: meter.size)
            meter.note(String(format: "an hour of 0.2 s ticks takes %.1f ms", meter.nanoseconds * 18_000 / 1e6))
        }
    ]
    #endif
}
