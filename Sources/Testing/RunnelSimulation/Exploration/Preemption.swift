#if os(Linux)
import RunnelTesting

/// The points inside a job at which an exploration may let other work in first, as another core would.
///
/// They are where code takes an actor or a queue that may be free. Without them, a check and the act that follows it
/// would always be one step.
extension SimulatedThread {
    func willEnterActor(at code: UInt) {
        // From any other queue, the hop is a job of its own.
        if queues.last?.kind == .global { offerTurn(before: .actor, at: SourcePlace(addresses: [code])) }
    }

    func offerTurn(before origin: Job.Origin, at place: @autoclosure () -> SourcePlace? = nil) {
        guard simulator.chooser != nil, simulator.lastStepOfBody == nil else { return }
        guard !simulator.ready.isEmpty || simulator.isAlarmDue else { return }
        let job = Job(origin, .resume(self))
        simulator.chooser?.meet(job)
        job.birthplace = place() ?? job.birthplace
        // The usual order is to go straight on.
        simulator.ready.append(job)
        simulator.ready.moveToFront(simulator.ready.count - 1)
        block(on: nil)
    }
}
#endif
