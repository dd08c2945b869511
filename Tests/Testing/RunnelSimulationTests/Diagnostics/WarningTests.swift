#if os(Linux)
import Combine
import Foundation
import Runnel
import RunnelSimulation
import RunnelTesting
import Testing

private struct Boom: Error {}

private final class Model: ObservableObject, @unchecked Sendable {
    @Published var count = 0
    var token: AnyCancellable?

    func follow(_ numbers: PassthroughSubject<Int, Never>) { token = numbers.sink { _ in } }
    func stop() { token = nil }
}

/// Keeps its tokens as it should.
private final class Screen {
    private var tokens: Set<AnyCancellable> = []
    private let bag = CancellableBag()

    init(_ numbers: PassthroughSubject<Int, Never>) {
        numbers.sink { _ in }.store(in: &tokens)
        numbers.sink { _ in }.store(in: bag)
    }

    func close() {
        tokens = []
        bag.cancel()
    }
}

/// Asks for one value, and for `then` more from inside each delivery.
private func readOne<P: Publisher>(of publisher: P, then: Int = 0) -> AnyCancellable {
    var held: (any Subscription)?
    let subscriber = AnySubscriber<P.Output, P.Failure> { subscription in
        held = subscription
        subscription.request(.max(1))
    } receiveValue: { _ in
        if then > 0 { held?.request(.max(then)) }
        return .none
    }
    publisher.subscribe(subscriber)
    return AnyCancellable { held?.cancel() }
}

@MainActor
@Suite struct WarningTests {
    let numbers = PassthroughSubject<Int, Never>()
    let others = PassthroughSubject<Int, Never>()
    let mark = Mark()

    /// Runs `body`, keeps its token for a virtual minute, and expects one warning that says `words`, or none.
    func expect(
        _ words: String?, sourceLocation: SourceLocation = #_sourceLocation,
        @_implicitSelfCapture _ body: @escaping @MainActor (Simulation) async throws -> AnyCancellable?
    ) async throws {
        let warnings = try await simulate { simulation in
            let token = try await body(simulation)
            await simulation.advance(by: .seconds(60))
            token?.cancel()
            return simulation.warnings
        }
        guard let words else { return #expect(warnings == [], sourceLocation: sourceLocation) }
        #expect(warnings.map { $0.cause.contains(words) } == [true], "\(warnings)", sourceLocation: sourceLocation)
        #expect(warnings.allSatisfy { !$0.cure.isEmpty }, sourceLocation: sourceLocation)
    }

    // MARK: The five everyday shapes, each with its cure

    @Test func aCancelBeforeTheSubscription() async throws {
        let warnings = try await simulate { simulation in
            mark(numbers.subscribe(on: DispatchQueue.main).sink { _ in }).cancel()
            await simulation.settle()
            return simulation.warnings
        }
        #expect(warnings.map { $0.cause.contains("before its subscription") } == [true])
        #expect(mark.isNamed(in: warnings))
        try await expect(nil) { _ in numbers.subscribe(on: DispatchQueue.main).sink { _ in } }
    }

    @Test func replaceEmptyUnderValues() async throws {
        let publisher = [1, 2].publisher.eraseToAnyPublisher().replaceEmpty(with: 0)
        try await expect("replaceEmpty") { _ in
            for await _ in publisher.values {}
            return nil
        }
        try await expect(nil) { _ in
            readOne(of: publisher.buffer(size: 8, prefetch: .byRequest, whenFull: .dropOldest))
        }
    }

    @Test(arguments: [true, false]) func aDroppedValue(isLimited: Bool) async throws {
        try await expect(isLimited ? "drop(untilOutputFrom:)" : nil) { _ in
            let publisher = numbers.drop(untilOutputFrom: others)
            defer { numbers.send(1) }
            return isLimited ? readOne(of: publisher) : publisher.sink { _ in }
        }
    }

    @Test func aFailedChild() async throws {
        let fail = Fail<Int, Boom>(error: Boom())
        try await expect("child of `flatMap`") { _ in
            defer { numbers.send(1) }
            return numbers.handleEvents().removeDuplicates().flatMap { _ in fail }.replaceError(with: 0).sink { _ in }
        }
        try await expect(nil) { _ in
            defer { numbers.send(1) }
            return numbers.flatMap { _ in fail.replaceError(with: 0) }.sink { _ in }
        }
        try await expect(nil) { _ in
            Just(1).receive(on: DispatchQueue.main).flatMap { _ in fail }.replaceError(with: 0).sink { _ in }
        }
    }

    @Test func aCancelAfterTheUpstreamHasCompleted() async throws {
        let delayed = Just(1).delay(for: 1, scheduler: DispatchQueue.main)
        try await expect("after its upstream had completed") { _ in
            delayed.eraseToAnyPublisher().map { $0 + 1 }.sink { _ in }.cancel()
            return nil
        }
        try await expect(nil) { _ in
            delayed.sink { _ in }.cancel()
            return delayed.map { $0 + 1 }.first().sink { _ in }
        }
    }

    // MARK: The other differences

    @Test func deadlocks() async throws {
        try await expect("ImmediateScheduler") { _ in
            numbers.timeout(1, scheduler: ImmediateScheduler.shared).sink { _ in }
        }
        try await expect("from inside another") { _ in
            readOne(of: [1, 2].publisher.subscribe(on: ImmediateScheduler.shared), then: 1)
        }
        try await expect(".customError") { _ in
            var token: AnyCancellable?
            let overflow = Publishers.BufferingStrategy<Boom>.customError {
                token?.cancel()
                return Boom()
            }
            token = readOne(
                of: numbers.setFailureType(to: Boom.self).buffer(size: 1, prefetch: .byRequest, whenFull: overflow))
            (1...3).forEach(numbers.send)
            return token
        }
    }

    @Test func crossedSends() async throws {
        nonisolated(unsafe) let subjects = [numbers, others]
        try await expect("Two threads") { _ in
            let tokens = [0, 1].map { side in
                DispatchQueue.global().async { subjects[side].send(0) }
                return subjects[side].sink { @Sendable in
                    guard $0 == 0 else { return }
                    Thread.sleep(forTimeInterval: 1)
                    subjects[1 - side].send(1)
                }
            }
            return AnyCancellable { withExtendedLifetime(tokens) {} }
        }
    }

    @Test func aCancelDuringRecovery() async throws {
        try await expect("`catch` was cancelled") { _ in
            let late = numbers.subscribe(on: DispatchQueue.main)
            Fail<Int, Boom>(error: Boom()).catch { _ in late }.sink { _ in }.cancel()
            return nil
        }
    }

    enum CallBack: CaseIterable { case none, cancel, value, completion }

    @Test(arguments: CallBack.allCases) func aChildThatCallsBackFromItsCancel(call: CallBack) async throws {
        for upstreamFails in [true, false] {
            try await expect(upstreamFails && call != .none ? "called back into it" : nil) { _ in
                let (source, child) = (PassthroughSubject<Int, Boom>(), PassthroughSubject<Int, Boom>())
                var token: AnyCancellable?
                let watched = child.handleEvents(receiveCancel: {
                    switch call {
                    case .none: break
                    case .cancel: token?.cancel()
                    case .value: child.send(1)
                    case .completion: child.send(completion: .finished)
                    }
                })
                token = source.flatMap { $0 == 0 ? watched.eraseToAnyPublisher() : child.eraseToAnyPublisher() }
                    .sink { _ in
                        token?.cancel()
                    } receiveValue: { _ in
                    }
                [0, 1].forEach(source.send)
                if upstreamFails { source.send(completion: .failure(Boom())) }
                return token
            }
        }
    }

    @Test(arguments: [true, false]) func aSecondCancelOfASharedPublisher(hasOthers: Bool) async throws {
        try await expect(hasOthers ? "cancelled twice" : nil) { _ in
            let shared = numbers.share()
            var held: (any Subscription)?
            shared.subscribe(AnySubscriber(receiveSubscription: { held = $0 }))
            let other = hasOthers ? shared.sink { _ in } : nil
            for _ in 1...2 { held?.cancel() }
            return other
        }
    }

    @Test func aSubscribeOrCancelWhileConnecting() async throws {
        let current = CurrentValueSubject<Int, Never>(1)
        try await expect("gained a subscriber") { _ in
            let shared = current.share()
            return shared.flatMap { _ in shared }.sink { _ in }
        }
        try await expect("lost its subscriber") { _ in current.share().first().sink { _ in } }
        try await expect("lost its subscriber") { _ in
            Timer.publish(every: 10, on: .main, in: .common).autoconnect().prefix(untilOutputFrom: current).sink { _ in
            }
        }
        try await expect(nil) { _ in [1, 2].publisher.share().first().sink { _ in } }
        try await expect(nil) { _ in current.receive(on: DispatchQueue.main).share().first().sink { _ in } }
        try await expect(nil) { _ in
            let shared = current.receive(on: DispatchQueue.main).share()
            return shared.flatMap { _ in shared }.sink { _ in }
        }
    }

    @Test(arguments: [true, false]) func twoThreadsInCombineLatest(isCured: Bool) async throws {
        nonisolated(unsafe) let subjects = [numbers, others]
        try await expect(isCured ? nil : "another thread was delivering") { _ in
            let queue = DispatchQueue(label: "serial")
            let inputs = subjects.map { isCured ? $0.receive(on: queue).eraseToAnyPublisher() : AnyPublisher($0) }
            for side in [0, 1, 0] { DispatchQueue.global().async { subjects[side].send(0) } }
            return inputs[0].combineLatest(inputs[1]).sink { @Sendable _ in Thread.sleep(forTimeInterval: 1) }
        }
    }

    @Test(arguments: [true, false], [true, false]) func aMissedValue(isMissed: Bool, returnsDemand: Bool) async throws {
        try await expect(isMissed && returnsDemand ? "missed a value" : nil) { _ in
            let model = Model()
            var held: (any Subscription)?
            let subscriber = AnySubscriber<Int, Never> {
                held = $0
            } receiveValue: { count in
                if isMissed && count == 0 { model.count = 1 }
                if !returnsDemand { held?.request(.max(1)) }
                return returnsDemand ? .max(1) : .none
            }
            model.$count.subscribe(subscriber)
            held?.request(.max(1))
            model.count = 2
            return held.map { AnyCancellable($0) }
        }
    }

    @Test(arguments: [999, 1_000]) func manyAppends(count: Int) async throws {
        let first = numbers.eraseToAnyPublisher()
        let appended = (0..<count).reduce(first) { $0.append($1).eraseToAnyPublisher() }
        let prepended = (0..<count).reduce(first) { $0.prepend($1).eraseToAnyPublisher() }
        for publisher in [appended, prepended] {
            try await expect(count < 1_000 ? nil : "A thousand") { _ in publisher.sink { _ in } }
        }
    }

    @Test(arguments: [0, 1]) func anAppendedPartThatACallbackFinishes(at last: Int) async throws {
        try await expect(last == 0 ? "finished from a callback" : nil) { _ in
            let current = CurrentValueSubject<Int, Never>(0)
            defer { current.send(1) }
            return current.append(numbers).eraseToAnyPublisher().sink {
                if $0 == last { current.send(completion: .finished) }
            }
        }
    }

    @Test func aTimerWithAnotherSubscriber() async throws {
        try await expect("autoconnect") { _ in
            let timer = Timer.publish(every: 10, on: .main, in: .common)
            defer { timer.autoconnect().sink { _ in }.cancel() }
            return timer.sink { _ in }
        }
    }

    @Test func aConcurrentQueue() async throws {
        try await expect("concurrent queue") { _ in Just(1).receive(on: DispatchQueue.global()).sink { @Sendable _ in }
        }
        try await expect(nil) { _ in Just(1).receive(on: DispatchQueue(label: "serial")).sink { @Sendable _ in } }
        try await expect(nil) { _ in
            let queue = OperationQueue()
            queue.maxConcurrentOperationCount = 1
            return Just(1).receive(on: queue).sink { @Sendable _ in }
        }
    }

    @Test func limitedDemand() async throws {
        try await expect("nobody had asked for") { _ in
            let model = Model()
            defer { for count in 1...2 { model.count = count } }
            return readOne(of: model.objectWillChange.receive(on: DispatchQueue.main))
        }
        try await expect("`collect` by time") { _ in readOne(of: numbers.collect(.byTime(DispatchQueue.main, 10))) }
        try await expect("made a tuple") { _ in
            let task = Task { for await _ in numbers.combineLatest(others).values {} }
            for send in [{ numbers.send(1) }, { others.send(1) }, { _ = (numbers.send(2), others.send(2)) }] {
                try await Task.sleep(for: .seconds(1))
                send()
            }
            return AnyCancellable(task.cancel)
        }
        try await expect("made no tuple") { _ in
            var held: (any Subscription)?
            numbers.combineLatest(others).subscribe(AnySubscriber(receiveSubscription: { held = $0 }))
            held?.request(.max(2))
            for subject in [numbers, numbers, others] { subject.send(1) }
            return held.map { AnyCancellable($0) }
        }
    }

    // MARK: The two other warnings

    @Test func aChangeOffTheMainActor() async throws {
        let (model, mark) = (Model(), mark)
        let warnings = try await simulate { simulation in
            await Task.detached { model.count = 1 }.value
            let token = model.objectWillChange.sink { @Sendable in }
            model.count = 2
            #expect(simulation.warnings == [])
            await Task.detached { for count in 3...5 { model.count = mark(count) } }.value
            token.cancel()
            return simulation.warnings
        }
        #expect(warnings.map { $0.cause.contains("off the main actor") } == [true])
        #expect(mark.isNamed(in: warnings))
    }

    @Test(.disabled(if: isOptimised)) func aDroppedToken() async throws {
        let warnings = try await simulate { simulation in
            _ = mark(numbers.sink { _ in })
            _ = numbers.assign(to: \.count, on: Model())
            return simulation.warnings
        }
        #expect(warnings.allSatisfy { $0.cause.contains("token was freed") })
        #expect(warnings.count == (hasLineTables ? 2 : 1))
        #expect(mark.isNamed(in: warnings))
    }

    @Test(.disabled(if: isOptimised)) func aTokenThatIsDroppedWithALocalCollection() async throws {
        func inSet() {
            var tokens: Set<AnyCancellable> = []
            mark(numbers.sink { _ in }).store(in: &tokens)
        }
        func inArray() {
            var tokens: [AnyCancellable] = []
            mark(numbers.sink { _ in }).store(in: &tokens)
        }
        func inBag() {
            let bag = CancellableBag()
            mark(numbers.sink { _ in }).store(in: bag)
        }
        for subscribe in [inSet, inArray, inBag] {
            let warnings = try await simulate { simulation in
                subscribe()
                return simulation.warnings
            }
            #expect(warnings.map { $0.cause.contains("token was freed") } == [true])
            #expect(mark.isNamed(in: warnings))
        }
    }

    @Test func aTokenThatEndsAsItShouldIsNoWarning() async throws {
        try await expect(nil) { _ in
            _ = Just(1).sink { _ in }
            numbers.sink { _ in }.cancel()
            Model().follow(numbers)
            let model = Model()
            model.follow(numbers)
            for _ in 1...2 { model.follow(others) }
            model.stop()
            _ = Screen(numbers)
            var screen: Screen? = Screen(numbers)
            screen?.close()
            screen = Screen(numbers)
            screen = nil
            var tokens: Set<AnyCancellable> = []
            Just(1).sink { _ in }.store(in: &tokens)
            return nil
        }
    }

    // MARK: Places

    @Test func aForAwaitIsNamedByItsLine() async throws {
        let publisher = [1, 2].publisher.eraseToAnyPublisher().replaceEmpty(with: 0)
        let warnings = try await simulate { simulation in
            await simulation.settle()
            for await _ in mark(publisher).values {
                await simulation.settle()
            }
            return simulation.warnings
        }
        #expect(mark.isNamed(in: warnings), "\(warnings)")
    }

    @Test func codeInAMacroIsNamedByTheMacrosLine() async throws {
        let publisher = numbers.timeout(1, scheduler: ImmediateScheduler.shared)
        let line = #line + 2
        let warnings = try await simulate { simulation in
            #expect(throws: Never.self) { publisher.sink { _ in } }
            return simulation.warnings
        }
        #expect(warnings.first?.place.contains(hasLineTables ? "WarningTests.swift:\(line)" : "codeInAMacro") == true)
    }

    // MARK: Fatal warnings

    @Test(.disabled(if: isOptimised)) func limitsCanMakeThemFatal() async throws {
        let failure = try await #require(throws: SimulationFailure.self) {
            try await simulate(limits: Simulation.Limits(warningsAreFatal: true)) { simulation in
                _ = numbers.sink { _ in }
                await simulation.settle()
            }
        }
        #expect(failure.reason == .warned)
        #expect(failure.description.contains("token was freed"))
    }

    @Test(.simulatedStrictly) func aTestsOwnTokenMayEndWithIt() {
        let token = numbers.sink { _ in Issue.record() }
        #expect(Simulation.current?.warnings == [])
        withExtendedLifetime(token) {}
    }
}
#endif
