#if os(Linux)
/// What one simulation is waiting for.
struct RunAgenda {
    /// Once the simulation has wound down, this is the ``Leftovers``' own heap.
    var alarms: Alarms = Alarms()
    /// How many of its alarms have yet to ring, wherever they are.
    var alarmCount: Int = 0
    var realWork: [RealWork] = []
    /// Goes up with each alarm and each message from outside, which is when a settled simulation can change.
    var epoch: Int = 0
    /// Alarms that ring early, once the simulation has settled in an epoch after the one given.
    var settleWaits: [(epoch: Int, alarm: Alarm)] = []
    /// How far time may jump for other tests' leftovers while this simulation has no alarm of its own. It is `nil`
    /// until the grace has passed with no help from a real thread.
    var endOfWaitForLeftovers: Span?

    var holdsTimeStill: Bool { realWork.contains(where: \.holdsTimeStill) }

    mutating func finish(_ work: RealWork?) {
        realWork.removeAll { $0 === work }
    }

    mutating func takeSettleWait() -> Alarm? {
        guard !settleWaits.isEmpty else { return nil }
        settleWaits.removeAll { !$0.alarm.isPending }
        return settleWaits.firstIndex { $0.epoch != epoch }.map { settleWaits.remove(at: $0).alarm }
    }
}
#endif
