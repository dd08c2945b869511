#if os(Linux)
/// Something outside the simulation that time does not jump ahead of.
///
/// For a test that imitates real time, time passes at its real pace meanwhile, since the work may itself be waiting for
/// a timer. Otherwise time holds still.
final class RealWork {
    let description: String
    /// Called if the simulation fails first.
    let abandon: () -> Void
    /// Whether time holds still for it, for as long as it takes.
    let holdsTimeStill: Bool
    /// How long the simulation may idle for it, if not for as long as it takes.
    var waitLeft: Duration?
    /// Polled, for work that does not report its own end.
    var isOver: (() -> Bool)?

    init(
        _ description: String, holdsTimeStill: Bool = false, waitLeft: Duration? = nil, isOver: (() -> Bool)? = nil,
        abandon: @escaping () -> Void = {}
    ) {
        self.abandon = abandon
        self.description = description
        self.holdsTimeStill = holdsTimeStill
        self.waitLeft = waitLeft
        self.isOver = isOver
    }
}

/// A test that was written for real time has not declared its real work, so the model notes what it can see.
extension SimulationRun {
    private static let wokenWork: String = "real work that the test woke"

    func keepPace(with description: String, until isOver: @escaping () -> Bool) {
        guard settings.imitatesRealTime, phase == .running else { return }
        agenda.realWork.append(RealWork(description, waitLeft: limits.realTime, isOver: isOver))
    }

    /// The test has woken a task, thread or source that was made outside, such as a singleton's. Nothing reports when
    /// that work ends, so time keeps its real pace for five seconds.
    func didWakeRealWork() {
        guard settings.imitatesRealTime, phase == .running else { return }
        agenda.realWork.removeAll { $0.description == Self.wokenWork }
        agenda.realWork.append(RealWork(Self.wokenWork, waitLeft: .seconds(5)))
    }
}
#endif
