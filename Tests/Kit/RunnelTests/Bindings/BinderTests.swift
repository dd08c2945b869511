import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
private final class Screen {
    var log: [String] = []
    var number = 0
    var title: String?
    let bag = CancellableBag()

    var events: Binder<Int, Offline> {
        Binder(self) { screen, value in
            screen.log.append("\(value)")
        } onFailure: { screen, error in
            screen.log.append(error.localizedDescription)
        } onFinish: { screen in
            screen.log.append("finished")
        }
    }
}

@MainActor
@Suite(.simulatedStrictly) struct BinderTests {
    private let screen = Screen()
    let numbers = CountedSubject<Int, Never>()

    @Test func aBinderHearsValuesAndTheFinish() {
        [1, 2].publisher.setFailureType(to: Offline.self).bind(to: screen.events).store(in: screen.bag)
        #expect(screen.log == ["1", "2", "finished"])
    }

    @Test func aBinderHearsTheFailure() {
        Fail<Int, Offline>(error: Offline()).bind(to: screen.events).store(in: screen.bag)
        #expect(screen.log == ["You are offline."])
    }

    @Test func aValueFitsAnOptionalProperty() {
        Just("Paris").bind(to: screen, \.title).store(in: screen.bag)
        #expect(screen.title == "Paris")
        Just("Oslo").bind(to: Binder(screen, \.title)).store(in: screen.bag)
        #expect(screen.title == "Oslo")
    }

    @Test func anObjectThatKeepsItsOwnBindingsIsStillFreed() throws {
        try withLeakCheck { leaks in
            let screen = leaks.track(Screen())
            numbers.bind(to: screen, \.number).store(in: screen.bag)
            numbers.bind(to: screen) { $0.log.append("\($1)") }.store(in: screen.bag)
            numbers.setFailureType(to: Offline.self).bind(to: screen.events).store(in: screen.bag)
            numbers.subject.send(7)
            #expect(screen.number == 7)
            #expect(screen.log == ["7", "7"])
        }
        #expect(numbers.subscriberCount == 0)
    }

    @Test func theNextValueEndsABindingWhoseTargetHasGone() {
        numbers.bind(to: Screen(), \.number).store(in: screen.bag)
        #expect(numbers.subscriberCount == 1)
        numbers.subject.send(1)
        #expect(numbers.subscriberCount == 0)
    }

    @Test func anEndingCancelsAtOnce() {
        let destroyed = PassthroughSubject<Void, Never>()
        numbers.bind(to: Binder(screen, \.number).ending(on: destroyed)).store(in: screen.bag)
        numbers.subject.send(1)
        destroyed.send()
        #expect(numbers.subscriberCount == 0)
        #expect(screen.number == 1)
    }

    @Test func aBinderThatHasEndedTakesNothing() {
        Just(1).bind(to: Binder(screen, \.number).ending(on: Empty())).store(in: screen.bag)
        #expect(screen.number == 0)
    }

    @Test func anEndingStopsAnEndlessSynchronousSource() {
        let enough = PassthroughSubject<Void, Never>()
        let binder = Binder<Int, Never>(screen) { screen, number in
            screen.number = number
            if number == 3 { enough.send() }
        }
        (1...).publisher.bind(to: binder.ending(on: enough)).store(in: screen.bag)
        #expect(screen.number == 3)
    }
}

struct CancellableBagTests {
    @Test func freeingABagCancelsItsContentsInOrder() {
        var log: [Int] = []
        let tokens = [1, 2].map { number in AnyCancellable { log.append(number) } }
        var bag: CancellableBag? = CancellableBag(tokens)
        #expect(log.isEmpty)
        _ = bag.take()
        withExtendedLifetime(tokens) { #expect(log == [1, 2]) }
    }

    @Test func aBagCanBeRefilledEvenWhileItIsBeingCancelled() {
        var log: [String] = []
        let bag = CancellableBag()
        AnyCancellable { AnyCancellable { log.append("second") }.store(in: bag) }.store(in: bag)
        bag.cancel()
        #expect(log.isEmpty)
        bag.cancel()
        #expect(log == ["second"])
    }
}
