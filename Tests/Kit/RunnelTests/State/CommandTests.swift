import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulatedStrictly) struct CommandTests {
    let service = ManualService<String, Int>()
    let isAllowed = CurrentValueSubject<Bool, Never>(true)
    let command: Command<String, Int>
    let bag = CancellableBag()

    init() {
        command = Command(enabledWhen: isAllowed) { [service] in service.request($0) }
    }

    @Test func aDoubleTapRunsItOnce() {
        let enabled = command.$isEnabled.record()
        command.execute("a")
        command.execute("b")
        #expect(command.isRunning)
        service.answer(with: 1)
        #expect(service.queries == ["a"])
        #expect(command.result == 1)
        #expect(enabled.values == [true, false, true])
    }

    @Test func itRunsOnlyWhileItsConditionHolds() {
        isAllowed.send(false)
        command.execute("a")
        isAllowed.send(true)
        command.execute("b")
        isAllowed.send(false)
        service.answer(with: 1)
        #expect(service.queries == ["b"])
        #expect(command.result == 1)
        #expect(!command.isEnabled)
    }

    @Test func aFailureIsStateUntilTheNextRunOrAReset() {
        command.execute("a")
        service.fail()
        #expect(command.failure is Offline)
        command.execute("a")
        #expect(command.failure == nil)
        service.fail()
        command.reset()
        #expect(command.failure == nil)
    }

    @Test func aCancelledRunIsNeverHeardFrom() {
        command.execute("a")
        command.cancel()
        service.answer(with: 1)
        #expect(service.cancelled == [0])
        #expect(command.isEnabled)
        #expect(command.result == nil)
        #expect(command.failure == nil)
    }

    @Test func resultsAreNotReplayed() {
        command.execute("a")
        service.answer(with: 1)
        let results = command.results.record()
        command.execute("b")
        service.answer(with: 2)
        #expect(results.values == [2])
    }

    @Test func aSubscriberSeesEveryPropertyUpToDateAndMayRunItAgain() {
        command.$failure.compactMap { $0 }.first().sink { _ in command.execute("again") }.store(in: bag)
        command.$isEnabled.sink { _ in #expect(command.isEnabled != command.isRunning) }.store(in: bag)
        command.execute("a")
        service.fail()
        #expect(service.queries == ["a", "again"])
        #expect(command.isRunning)
    }

    @Test func aRunThatIsRestartedAsItBeginsIsTheOneThatRuns() {
        command.$isRunning.first { $0 }.sink { _ in
            command.cancel()
            command.execute("second")
        }
        .store(in: bag)
        command.execute("first")
        #expect(service.queries == ["second"])
    }

    @Test func aSubscribersCallShowsAsSoonAsItReturns() {
        var wasRunning = false
        command.results.first().sink { _ in
            command.reset()
            command.execute("again")
            wasRunning = command.isRunning
        }
        .store(in: bag)
        command.execute("a")
        service.emit(1)
        #expect(wasRunning)
        #expect(service.queries == ["a", "again"])
    }

    @Test func workThatAnswersAtOnceIsHeardAndCanBeStopped() {
        let count = Command<Void, Int> { (1...).publisher }
        let results = count.$result.record()
        count.results.sink { if $0 == 3 { count.cancel() } }.store(in: bag)
        count.execute()
        #expect(results.values == [nil, 1, 2, 3])
    }

    @Test func aResetAsAResultIsAnnouncedIsNotUndone() {
        command.execute("a")
        command.objectWillChange.sink { command.reset() }.store(in: bag)
        service.answer(with: 1)
        #expect(command.result == nil)
    }

    @Test func asyncWorkReturnsOrThrows() async throws {
        let command = Command { (number: Int) async throws in
            if number < 0 { throw Offline() }
            return number * 2
        }
        command.execute(-1)
        try await waitUntil { !command.isRunning }
        #expect(command.failure is Offline)
        command.execute(2)
        try await waitUntil { !command.isRunning }
        #expect(command.result == 4)
    }

    @Test func freeingTheCommandCancelsItsTask() async throws {
        let work = EndlessWork()
        var command: Command<Void, Void>? = Command { await work.run() }
        command?.execute()
        try await waitUntil { work.hasStarted }
        command = nil
        try await waitUntil { work.wasCancelled }
    }

    @Test func aButtonIsOneBinding() {
        @MainActor final class Button { var isEnabled = false }
        let (button, taps) = (Button(), PassthroughSubject<String, Never>())
        taps.bind(to: command, enabling: Binder(button, \.isEnabled)).store(in: bag)
        #expect(button.isEnabled)
        taps.send("a")
        #expect(!button.isEnabled)
        #expect(service.queries == ["a"])
    }

    @Test func cancellingAsAResultIsAnnouncedLeavesTheCommandReady() {
        let progress = PassthroughSubject<Int, Never>()
        let upload = Command<Void, Int> { progress }
        upload.execute()
        let observer = upload.objectWillChange.first().sink { upload.cancel() }
        withExtendedLifetime(observer) { progress.send(1) }
        #expect(!upload.isRunning)
        #expect(upload.isEnabled)
    }
}
