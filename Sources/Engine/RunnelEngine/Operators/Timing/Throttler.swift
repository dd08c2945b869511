/// One subscription to `Publishers.Throttle`.
@usableFromInline
final class Throttler<Output, Failure: Error, Context: Scheduler> {
    private typealias Time = Context.SchedulerTimeType

    private enum Step {
        case wait
        case emit(notBefore: Time?)
        case complete(Subscribers.Completion<Failure>)
    }

    private let stage: ScheduledStage<Output, Failure, Context>
    private let interval: Time.Stride
    private let keepsLatest: Bool

    private let lock: Lock = Lock()
    private var pending: Output?
    private var ending: Subscribers.Completion<Failure>?
    private var nextSlot: Time?
    private var isScheduled: Bool = false
    /// A value that the upstream has ready, such as a `@Published`'s current one, is kept even without demand.
    private var isSubscribing: Bool = true

    @usableFromInline
    init(
        _ stage: ScheduledStage<Output, Failure, Context>, interval: Context.SchedulerTimeType.Stride, keepsLatest: Bool
    ) {
        self.stage = stage
        self.interval = interval
        self.keepsLatest = keepsLatest
    }

    @usableFromInline
    func makeSubscriber() -> SlotSubscriber<Output, Failure> {
        let slot = stage.addSlot(.child)
        stage.whenRequested { _ in self.advance() }
        return SlotSubscriber(slot) { [self] _ in
            stage.start()
            slot.request(.unlimited)
            lock.withLock { isSubscribing = false }
        } value: { [self] value in
            releaseHere(lock.withLock { admit(value) })
            advance()
            return .none
        } completion: { [self] completion in
            lock.withLock { ending = completion }
            advance()
        }
    }

    /// Returns the value that was replaced, if any.
    private func admit(_ value: Output) -> Output? {
        let isWanted = pending == nil ? isSubscribing || stage.subscription.demand != .none : keepsLatest
        return isWanted ? exchange(&pending, with: value) : nil
    }

    private func nextStep() -> Step {
        guard !isScheduled else { return .wait }
        guard pending != nil else { return ending.take().map(Step.complete) ?? .wait }
        isScheduled = stage.subscription.takeDemand()
        return isScheduled ? .emit(notBefore: nextSlot) : .wait
    }

    private func advance() {
        switch lock.withLock({ nextStep() }) {
        case .wait:
            break
        case .emit(let slot):
            let time = slot.flatMap { $0 > stage.scheduler.now ? $0 : nil }
            stage.schedule(at: time) { [weak self] _ in self?.emitPending() }
        case .complete(let completion):
            stage.post(.completion(completion))
        }
    }

    private func emitPending() {
        let slot = stage.scheduler.now.advanced(by: interval)
        let (value, completion) = lock.withLock {
            (nextSlot, isScheduled) = (slot, false)
            return (pending.take(), ending.take())
        }
        if let value, stage.subscription.isOpen { stage.emitRequestingExtra(value) }
        if let completion { stage.complete(completion) }
    }
}
