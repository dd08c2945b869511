import Combine
import RunnelTesting

/// The error that tests fail with. Its description is its name.
enum Fault: Error, Hashable, Codable {
    case boom, other
}

/// Hand-driven upstreams and a subscriber, which write all that happens to them in one log.
final class OperatorRig {
    let scheduler = TestScheduler()
    let passthrough = PassthroughSubject<Int, Fault>()
    let current = CurrentValueSubject<Int, Fault>(0)

    var a: Upstream { upstream("a") }
    var b: Upstream { upstream("b") }
    var c: Upstream { upstream("c") }
    var d: Upstream { upstream("d") }

    /// The subscriber's subscription, once it has one.
    var subscription: (any Subscription)?
    /// What the subscriber returns for each value.
    var extra = Subscribers.Demand.none
    /// What the subscriber does inside its next value callback.
    var onNextValue: (() -> Void)?

    /// The latest subscriber of each upstream. It is kept after the end, so that a test can break the protocol.
    private(set) var subscribers: [String: AnySubscriber<Int, Fault>] = [:]
    /// The upstreams that hand over no subscription until they are told to.
    var stalled: Set<String> = []
    private var events: [String] = []

    func upstream(_ name: String) -> Upstream { Upstream(name: name, rig: self) }

    /// `b` for 1, `c` for 2 and `d` for 3.
    func child(_ number: Int) -> Upstream { [b, c, d][number - 1] }

    func log(_ event: String) { events.append(event) }

    /// The events since the last call.
    func takeEvents() -> [String] {
        defer { events = [] }
        return events
    }

    func subscribe<P: Publisher>(to publisher: P) {
        publisher.subscribe(
            AnySubscriber<P.Output, P.Failure>(
                receiveSubscription: { [weak self] in
                    self?.subscription = $0
                    self?.log("subscription")
                },
                receiveValue: { [weak self] in
                    self?.log("got \($0)")
                    self?.onNextValue.take()?()
                    return self?.extra ?? .none
                },
                receiveCompletion: { [weak self] in
                    if case .failure(let error) = $0 { self?.log("failed \(error)") } else { self?.log("finished") }
                }
            ))
    }

    func offerSubscription(from name: String) {
        subscribers[name]?.receive(subscription: Link(name: name, rig: self))
    }

    /// An upstream that does only what a test tells it to, whatever the demand.
    struct Upstream: Publisher {
        typealias Output = Int
        typealias Failure = Fault

        let name: String
        unowned let rig: OperatorRig

        func receive<S: Subscriber>(subscriber: S) where S.Input == Int, S.Failure == Fault {
            _ = rig.subscribers.updateValue(AnySubscriber(subscriber), forKey: name)
            rig.log("\(name) subscribed")
            if !rig.stalled.contains(name) { rig.offerSubscription(from: name) }
        }
    }

    private final class Link: Subscription, CustomStringConvertible {
        let description: String
        weak var rig: OperatorRig?

        init(name: String, rig: OperatorRig) {
            description = name
            self.rig = rig
        }

        func request(_ demand: Subscribers.Demand) { rig?.log("\(description) asked \(demand.word)") }
        func cancel() { rig?.log("\(description) cancelled") }
    }
}

extension Subscribers.Demand {
    /// The demand as transcripts write it.
    var word: String { max.map(String.init) ?? "all" }
}

/// Returns `value`, or throws `Fault.other` if it is `bad`.
func reject(_ bad: Int, _ value: Int) throws -> Int {
    if value == bad { throw Fault.other }
    return value
}
