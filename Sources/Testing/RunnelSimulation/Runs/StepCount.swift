#if os(Linux)
/// How many jobs a simulation has run, and what the last ones before its limit were.
struct StepCount {
    typealias Step = (origin: Job.Origin, queue: SimulatedQueue?)

    /// A test that was written for real time has no limits of its own to raise, so it may go on past the limit on steps
    /// for this much real time.
    private static let leastRealTime: Duration = .seconds(10)

    private(set) var count: Int = 0
    private(set) var last: [Step] = []
    private var extraSteps: Int = 0
    private var firstOverrun: ContinuousClock.Instant?

    /// Returns `false` if `job` is one too many.
    mutating func add(_ job: Job, under settings: borrowing SimulationRun.Settings) -> Bool {
        count += 1
        let stepsLeft = settings.limits.steps - (count - extraSteps)
        if stepsLeft < 100 { last.append((job.origin, job.queue)) }
        guard stepsLeft < 0, settings.imitatesRealTime else { return stepsLeft >= 0 }
        firstOverrun = firstOverrun ?? .now
        guard firstOverrun!.duration(to: .now) < Self.leastRealTime else { return false }
        (extraSteps, last) = (extraSteps + 10_000, [])
        return true
    }
}
#endif
