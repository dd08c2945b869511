import Runnel

/// An upstream that a script drives through the rig.
struct Source<Failure: Error>: Publisher {
    typealias Output = Contract.Item

    let rig: Contract.Rig
    /// What to send when a script says to fail.
    let failure: Subscribers.Completion<Failure>

    func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
        let feed = Feed(
            rig: rig,
            receiver: Feed.Receiver(
                value: { subscriber.receive($0) },
                completion: { [failure] in subscriber.receive(completion: $0 ? failure : .finished) }
            )
        )
        rig.start(feed)
        subscriber.receive(subscription: feed)
    }
}

/// One subscription to a source. Like a subject's, its deliveries nest when a callback sends or requests.
final class Feed: Subscription {
    struct Receiver {
        let value: (Contract.Item) -> Subscribers.Demand
        let completion: (_ isFailure: Bool) -> Void
    }

    /// How many values wait for demand.
    var backlog: Int = 0

    private weak var rig: Contract.Rig?
    private var receiver: Receiver?
    private var demand: Subscribers.Demand = .none

    init(rig: Contract.Rig, receiver: Receiver) {
        self.rig = rig
        self.receiver = receiver
    }

    func send() {
        backlog += 1
        drain()
    }

    func complete(failing: Bool) {
        detach()?.completion(failing)
    }

    func request(_ more: Subscribers.Demand) {
        demand += more
        drain()
    }

    func cancel() {
        _ = detach()
    }

    private func drain() {
        while backlog > 0, demand > 0, let receiver, let rig {
            backlog -= 1
            demand -= 1
            let extra = receiver.value(rig.nextItem())
            demand += extra
        }
    }

    private func detach() -> Receiver? {
        rig?.feeds.removeAll { $0 === self }
        return receiver.take()
    }
}
