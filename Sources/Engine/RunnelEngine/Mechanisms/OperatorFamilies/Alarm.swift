/// One timer for a ``ScheduledStage``, which rings inside the stage's gate. Setting it again replaces what was set.
///
/// It is idle, set, or disabled for good, from any thread. The stage's subscription owns it, and disables it on closing.
@usableFromInline
final class Alarm<Output, Failure: Error, Context: Scheduler> {
    private struct Setting {
        /// Tells this setting from those that it replaced.
        var serial: Int = 0
        var action: (() -> Void)?
        var timer: (any Cancellable)?
    }

    private let stage: ScheduledStage<Output, Failure, Context>
    private let lock: Lock = Lock()
    private var setting: Setting = Setting()
    private var isDisabled: Bool = false

    /// Call it before the stage starts.
    @usableFromInline
    init(for stage: ScheduledStage<Output, Failure, Context>) {
        self.stage = stage
        stage.subscription.handlers.close = disable
    }

    @usableFromInline
    func set(after interval: Context.SchedulerTimeType.Stride, repeats: Bool = false, _ action: @escaping () -> Void) {
        guard let replaced = lock.withLock({ isDisabled ? nil : replaceSetting(with: action) }) else { return }
        let serial = replaced.serial + 1
        let timer = stage.scheduler.schedule(every: interval) { [weak self] in self?.ring(serial, repeats: repeats) }
        let isStillSet = lock.withLock {
            if setting.serial == serial { setting.timer = timer }
            return setting.serial == serial
        }
        if !isStillSet { timer.cancel() }
        replaced.timer?.cancel()
    }

    @usableFromInline
    func disable() {
        lock.withLock {
            isDisabled = true
            return replaceSetting(with: nil)
        }.timer?.cancel()
    }

    private func ring(_ serial: Int, repeats: Bool) {
        stage.serially {
            let rung = lock.withLock { setting.serial != serial ? nil : repeats ? setting : replaceSetting(with: nil) }
            if !repeats { rung?.timer?.cancel() }
            rung?.action?()
        }
    }

    /// Returns the old setting, so that it is released outside the lock.
    private func replaceSetting(with action: (() -> Void)?) -> Setting {
        let next = Setting(serial: setting.serial + 1, action: action)
        return exchange(&setting, with: next)
    }
}
