import RunnelPortRuntime
import RunnelSimulation

extension TestLog.Entry {
    init(_ finding: Finding) {
        let failure = finding.verdict == .limited ? nil : finding.failure
        self.init(.exploration, finding.report ?? "", file: failure?.file, line: failure?.line)
        exploration = TestLog.Exploration(
            schedules: finding.schedules, flaky: finding.verdict == .flaky, token: failure?.token,
            note: finding.verdict == .limited
                ? [finding.reason, finding.failure?.message].compactMap(\.self).joined(separator: " ") : nil)
        scheduleFailure = failure.map {
            TestLog.ScheduleFailure(message: $0.message, racedSteps: $0.racedSteps, timeline: $0.timeline)
        }
    }
}
