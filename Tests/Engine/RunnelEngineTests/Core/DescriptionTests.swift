import Combine
import Foundation
import RunnelTesting
import Testing

struct DescriptionTests {
    private final class Model {
        @Published var number = 0
    }

    @Test func valuesDescribeThemselves() {
        let sink = Subscribers.Sink<Int, Never>(receiveCompletion: { _ in }, receiveValue: { _ in })
        let values: KeyValuePairs<String, Any> = [
            "unlimited": Subscribers.Demand.unlimited,
            "max(0)": Subscribers.Demand.none,
            "Sink": sink,
            "Sink": AnySubscriber(sink),
            "Assign Model.": Subscribers.Assign(object: Model(), keyPath: \.number),
            "AnyPublisher": stream(),
            "Anonymous AnySubscriber": AnySubscriber<Int, Never>(),
            "Subject": AnySubscriber(PassthroughSubject<Int, Never>()),
            "Empty": Subscriptions.empty,
            "0x" + String(UInt(bitPattern: ObjectIdentifier(sink)), radix: 16): CombineIdentifier(sink),
        ]
        for (expected, value) in values { #expect("\(value)" == expected) }
    }

    @Test func subscriptionsDescribeThemselves() {
        let rig = OperatorRig()
        let (a, scheduler) = (rig.a, rig.scheduler)
        func expect(_ expected: String, _ publisher: some Publisher, location: SourceLocation = #_sourceLocation) {
            var seen = ""
            _ = publisher.handleEvents(receiveSubscription: { seen = "\($0)" }).record(demand: .none)
            scheduler.advance()
            #expect(seen == expected, sourceLocation: location)
        }
        expect("PassthroughSubject", rig.passthrough)
        expect("CurrentValueSubject", rig.current)
        expect("Future", Future<Int, Never> { _ in })
        expect("Just", Just(1))
        expect("ObservableObjectPublisher", ObservableObjectPublisher())
        expect("PublishedSubject", Model().$number)
        expect("Optional", Optional(1).publisher)
        expect("Once", Result<Int, Never>.success(1).publisher)
        expect("1...5", (1...5).publisher)
        expect("[1]", Record<Int, Never>(output: [1], completion: .finished))
        expect("NotificationCenter Observer", NotificationCenter().publisher(for: .init("name")))
        expect("a", a.map { $0 }.filter { $0 > 0 }.scan(0, +).mapError { $0 }.ignoreOutput().assertNoFailure())
        expect("TryMap", a.tryMap { $0 })
        expect("TryScan", a.tryScan(0, +))
        expect("TryFilter", a.tryFilter { $0 > 0 })
        expect("RemoveDuplicates", a.removeDuplicates())
        expect("ReplaceEmpty", a.replaceEmpty(with: 0))
        expect("ReplaceError", a.replaceError(with: 0))
        expect("Reduce", a.reduce(0, +))
        expect("Collect", a.collect())
        expect("Comparison", a.min())
        expect("First", a.first())
        expect("TryFirst", a.first { $0 > 0 })
        expect("TryFirstWhere", a.tryFirst { $0 > 0 })
        expect("Output", a.prefix(1))
        expect("Drop", a.dropFirst())
        expect("DropWhile", a.drop { $0 > 0 })
        expect("DropUntilOutput", a.drop(untilOutputFrom: a))
        expect("CollectByCount", a.collect(2))
        expect("CollectByTime", a.collect(.byTime(scheduler, 1)))
        expect("Buffer", a.buffer(size: 1, prefetch: .keepFull, whenFull: .dropNewest))
        expect("FlatMap", a.flatMap(rig.child))
        expect("SwitchToLatest", a.map(rig.child).switchToLatest())
        expect("Zip", a.zip(a, a))
        expect("CombineLatest", a.combineLatest(a, a))
        expect("Merge", a.merge(with: a, a))
        expect("Concatenate", a.append(a))
        expect("Catch", a.catch { _ in a })
        expect("Retry", a.retry(1))
        expect("ReceiveOn", a.receive(on: scheduler))
        expect("Debounce", a.debounce(for: 1, scheduler: scheduler))
        expect("Throttle", a.throttle(for: 1, scheduler: scheduler, latest: true))
        expect("Timeout", a.timeout(1, scheduler: scheduler))
        expect("MeasureInterval", a.measureInterval(using: scheduler))
        expect("Multicast", a.share())
        expect("Print", a.print(to: ""))
        expect("HandleEvents", a.handleEvents())
    }
}
