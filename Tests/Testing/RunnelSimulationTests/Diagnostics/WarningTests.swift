#if os(Linux)
import Combine
import Foundation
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

    @Test func aDroppedToken() async throws {
        let warnings = try await simulate { simulation in
            _ = mark(numbers.sink { _ in })
            _ = numbers.assign(to: \.count, on: Model())
            return simulation.warnings
        }
        #expect(warnings.allSatisfy { $0.cause.contains("token was freed") })
        #expect(warnings.count == (hasLineTables ? 2 : 1))
        #expect(mark.isNamed(in: warnings))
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
            return nil
        }
    }

    // MARK: Fatal warnings

    @Test func limitsCanMakeThemFatal() async throws {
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
