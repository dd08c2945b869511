import Runnel

/// The subscriber behind a ``Recorder``. The publisher holds this and not the recorder, which can thus be freed.
final class Tape<Input, Failure: Error>: Subscriber, Sendable {
    struct Contents {
        var values: [Input] = []
        var times: [Duration] = []
        var end: (completion: Subscribers.Completion<Failure>, time: Duration)?

        fileprivate var takenCount: Int = 0
        fileprivate var isCancelled: Bool = false
        fileprivate var subscription: (any Subscription)?
        fileprivate var earlyDemand: Subscribers.Demand = .none

        var isOver: Bool { isCancelled || end != nil }
    }

    let scheduler: TestScheduler?

    private let start: ContinuousClock.Instant = .now
    private let contents: Locked<Contents> = Locked(Contents())

    private var time: Duration { scheduler?.elapsed ?? start.duration(to: .now) }

    init(scheduler: TestScheduler?) {
        self.scheduler = scheduler
    }

    func read<Part>(_ part: (Contents) -> Part) -> Part {
        contents.withLock { part($0) }
    }

    func takeNext() -> Input? {
        contents.withLock {
            guard $0.takenCount < $0.values.count else { return nil }
            $0.takenCount += 1
            return $0.values[$0.takenCount - 1]
        }
    }

    func request(_ demand: Subscribers.Demand) {
        guard demand > 0 else { return }
        let subscription = contents.withLock {
            if $0.subscription == nil { $0.earlyDemand += demand }
            return $0.subscription
        }
        subscription?.request(demand)
    }

    func cancel() {
        let subscription = contents.withLock {
            $0.isCancelled = true
            return $0.subscription.take()
        }
        subscription?.cancel()
    }

    func receive(subscription: any Subscription) {
        let demand: Subscribers.Demand? = contents.withLock {
            guard !$0.isOver, $0.subscription == nil else { return nil }
            $0.subscription = subscription
            return $0.earlyDemand
        }
        guard let demand else { return subscription.cancel() }
        if demand > 0 { subscription.request(demand) }
    }

    func receive(_ input: Input) -> Subscribers.Demand {
        let time = time
        contents.withLock {
            $0.values.append(input)
            $0.times.append(time)
        }
        return .none
    }

    func receive(completion: Subscribers.Completion<Failure>) {
        let time = time
        _ = contents.withLock {
            $0.end = $0.end ?? (completion, time)
            return $0.subscription.take()
        }
    }
}
