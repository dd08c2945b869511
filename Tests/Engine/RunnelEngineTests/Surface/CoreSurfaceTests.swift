import Combine
import Foundation
import Testing

/// The types outside `Publishers` have Combine's initialisers, properties and conformances.
struct CoreSurfaceTests {
    private final class Model: ObservableObject {
        @Published var number = 0
        var explicit = Published(initialValue: 0)
    }

    @Test func publishers() {
        check(Just(1), is: Just<Int>.self) { .init($0.output) }
        check(Optional(1).publisher, is: Optional<Int>.Publisher.self) { .init($0.output) }
        check(Result<Int, Fault>.success(1).publisher, is: Result<Int, Fault>.Publisher.self) { .init($0.result) }
        check([1].publisher, is: Publishers.Sequence<[Int], Never>.self) { .init(sequence: $0.sequence) }
        check(Empty(outputType: Int.self, failureType: Fault.self), is: Empty<Int, Fault>.self) {
            .init(completeImmediately: $0.completeImmediately)
        }
        check(Fail(outputType: Int.self, failure: Fault.boom), is: Fail<Int, Fault>.self) { .init(error: $0.error) }
        check(Deferred { Just(1) }, is: Deferred<Just<Int>>.self) { .init(createPublisher: $0.createPublisher) }
        check(Record<Int, Fault> { $0.receive(completion: .finished) }, is: Record<Int, Fault>.self) {
            .init(recording: $0.recording)
        }
        check(Record<Int, Fault>.Recording(), is: Record<Int, Fault>.Recording.self) {
            .init(output: $0.output, completion: $0.completion)
        }
        check(CurrentValueSubject<Int, Fault>(1), is: CurrentValueSubject<Int, Fault>.self) { .init($0.value) }
        check(Model().$number, is: Published<Int>.Publisher.self)
        check(Model().objectWillChange, is: ObservableObjectPublisher.self)
    }

    @Test func subscribers() {
        check(
            Subscribers.Sink<Int, Fault>(receiveCompletion: { _ in }, receiveValue: { _ in }),
            is: Subscribers.Sink<Int, Fault>.self
        ) { .init(receiveCompletion: $0.receiveCompletion, receiveValue: $0.receiveValue) }
        check(Subscribers.Assign(object: Model(), keyPath: \.number), is: Subscribers.Assign<Model, Int>.self) {
            .init(object: Model(), keyPath: $0.keyPath)
        }
        check(Just(1).assign(to: \.number, on: Model()), is: AnyCancellable.self)
        check(AnySubscriber<Void, Never>().receive(), is: Subscribers.Demand.self)
    }

    @Test func asyncBridges() {
        check(Just(1).values, is: AsyncPublisher<Just<Int>>.self)
        check(stream().values, is: AsyncThrowingPublisher<AnyPublisher<Int, Fault>>.self)
        check(AsyncPublisher(Just(1)).makeAsyncIterator(), is: AsyncPublisher<Just<Int>>.Iterator.self)
        check(AsyncThrowingPublisher(Just(1)).makeAsyncIterator(), is: AsyncThrowingPublisher<Just<Int>>.Iterator.self)
    }

    @Test func foundation() {
        check(
            Timer.publish(every: 1, tolerance: nil, on: .main, in: .common, options: nil), is: Timer.TimerPublisher.self
        ) {
            .init(
                interval: $0.interval, tolerance: $0.tolerance, runLoop: $0.runLoop, mode: $0.mode, options: $0.options)
        }
        check(NotificationCenter.default.publisher(for: .init("name")), is: NotificationCenter.Publisher.self) {
            .init(center: $0.center, name: $0.name, object: $0.object)
        }
        check(
            URLSession.shared.dataTaskPublisher(for: URL(fileURLWithPath: "/")), is: URLSession.DataTaskPublisher.self
        ) { .init(request: $0.request, session: $0.session) }
    }

    /// Compiling is the test.
    private enum Conformances {
        typealias Described = CustomStringConvertible & CustomPlaygroundDisplayConvertible
        typealias Completion = Subscribers.Completion<Fault>

        static func check() {
            let _: [any (Hashable & Codable & Sendable).Type] = [Subscribers.Demand.self, Completion.self]
            let _: [any Hashable.Type] = [
                AnyCancellable.self, CombineIdentifier.self, Publishers.PrefetchStrategy.self,
            ]
            let _: [any Equatable.Type] = [
                Just<Int>.self, Empty<Void, any Error>.self, Fail<Void, Fault>.self, Optional<Int>.Publisher.self,
                Result<Int, Fault>.Publisher.self,
            ]
            let _: [any Codable.Type] = [Record<Int, Fault>.self, Record<Int, Fault>.Recording.self]
            let _: [any Described.Type] = [
                AnyPublisher<Int, Fault>.self, AnySubscriber<Int, Fault>.self, Subscribers.Sink<Int, Fault>.self,
                Subscribers.Assign<Model, Int>.self,
            ]
            let _: [any Scheduler.Type] = [
                ImmediateScheduler.self, DispatchQueue.self, RunLoop.self, OperationQueue.self,
            ]
            let _: [any TopLevelEncoder.Type] = [JSONEncoder.self, PropertyListEncoder.self]
            let _: [any TopLevelDecoder.Type] = [JSONDecoder.self, PropertyListDecoder.self]
            let _: (any ConnectablePublisher<Date, Never>)? = Timer.TimerPublisher?.none
            let _: (Record<Int, Fault>.Recording) -> (any Encoder) throws -> Void = { $0.encode(into:) }
        }
    }
}
