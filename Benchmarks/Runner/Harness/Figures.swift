import CRunnelHeap

/// What was measured for one workload. Costs are for one event.
struct Figures: Encodable {
    let name: String
    let size: Int
    let nanoseconds: Double
    let yardstickNanoseconds: Double
    let yardsticks: Double
    let allocations: Double?
    let bytesKept: Double?
    var nanosecondsAtTenTimes: Double?
    var bytesKeptAtTenTimes: Double?
    let note: String?

    /// Runs `workload` for time, again to count allocations, and again at ten times its size.
    init(of workload: Workload, size: Int) async throws {
        func run(size: Int) async throws -> Meter {
            let meter = Meter(size: size)
            try await workload.run(meter)
            return meter
        }

        // A shared machine's speed drifts, so the yardstick is taken on both sides of each workload.
        let yardstickBefore = try Yardstick.nanoseconds()
        let timed = try await run(size: size)
        let callYardstick = min(yardstickBefore, try Yardstick.nanoseconds())
        name = workload.name
        self.size = size
        note = timed.note
        nanoseconds = timed.nanoseconds
        yardstickNanoseconds = timed.yardstick ?? callYardstick
        yardsticks = nanoseconds / yardstickNanoseconds
        guard !workload.isBaseline else {
            (allocations, bytesKept) = (nil, nil)
            return
        }

        heap_set_counting(true)
        let counted = try await run(size: size)
        heap_set_counting(false)
        allocations = counted.perEvent(\.allocations)
        bytesKept = counted.perEvent(\.bytesKept)

        let large = try await run(size: size * 10)
        nanosecondsAtTenTimes = large.nanoseconds
        bytesKeptAtTenTimes = large.perEvent(\.bytesKept)
    }
}

extension Meter {
    fileprivate func perEvent(_ total: KeyPath<Meter, Int>) -> Double? {
        heap_is_measurable() ? Double(self[keyPath: total]) / Double(events) : nil
    }
}
