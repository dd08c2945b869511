/// Waits of one length on one scheduler, with the scheduler's type erased.
///
/// All waits share one subscription, made here. So a pause made on virtual time stays on it, wherever a wait begins.
@MainActor
package final class Pause {
    private let waits: PassthroughSubject<@MainActor () -> Void, Never> = PassthroughSubject()
    private let subscription: AnyCancellable

    package init<S: Scheduler>(for interval: S.SchedulerTimeType.Stride, on scheduler: S) {
        subscription = waits.delay(for: interval, scheduler: scheduler).sinkOnMainActor { action in action() }
    }

    func wait(then action: @escaping @MainActor () -> Void) {
        waits.send(action)
    }
}
