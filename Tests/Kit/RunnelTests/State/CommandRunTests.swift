#if os(Linux)
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
@Suite(.simulatedStrictly)
struct CommandRunTests {
    typealias Save = Command<Int, Int>

    /// Takes as many seconds as its input, and fails for 3.
    func command(_ overlap: Save.Overlap = .drop, isAllowed: Bool = true, outlivesOwner: Bool = false) -> Save {
        Save(enabledWhen: Just(isAllowed), whileRunning: overlap, outlivesOwner: outlivesOwner) { seconds in
            try await Task.sleep(for: .seconds(seconds))
            if seconds == 3 { throw Offline() }
            return seconds * 10
        }
    }

    func start(_ command: Save, _ input: Int) async throws -> Task<Int, any Error> {
        let task = Task { try await command.run(input) }
        try await Task.sleep(for: .milliseconds(1))
        return task
    }

    @Test(arguments: [Save.Overlap.queue, .concurrent]) func eachCallerGetsItsOwnOutcome(overlap: Save.Overlap)
        async throws
    {
        let command = command(overlap)
        let tasks = [try await start(command, 4), try await start(command, 3), try await start(command, 1)]
        #expect(try await tasks[0].value == 40)
        await #expect(throws: Offline()) { try await tasks[1].value }
        #expect(try await tasks[2].value == 10)
        #expect(!command.isRunning)
    }

    @Test func aRefusalSaysWhyAndIsNoFailure() async throws {
        let (disabled, command) = (self.command(isAllowed: false), self.command())
        await #expect(throws: Save.Refusal.disabled) { try await disabled.run(1) }
        command.execute(1)
        await #expect(throws: Save.Refusal.busy) { try await command.run(2) }
        #expect(command.failure == nil)
        #expect(command.runningInputs == [1])
    }

    @Test func aRunThatIsReplacedCancelledOrResetThrowsCancellation() async throws {
        let command = command(.replace)
        for stop in [{ command.execute(2) }, command.cancel, command.reset] {
            let task = try await start(command, 1)
            stop()
            await #expect(throws: CancellationError.self) { try await task.value }
            #expect(command.failure == nil)
        }
    }

    @Test func cancellingATaskCancelsItsExecutionAlone() async throws {
        let command = command(.queue)
        let tasks = [try await start(command, 60), try await start(command, 1), try await start(command, 2)]
        for (task, left) in [(tasks[1], [60, 2]), (tasks[0], [2])] {
            task.cancel()
            await #expect(throws: CancellationError.self) { try await task.value }
            #expect(command.runningInputs == left)
        }
        #expect(try await tasks[2].value == 20)
    }

    @Test func aTaskThatReplacesACancelledOneDoesNotFindTheCommandBusy() async throws {
        let command = command(.drop)
        try await start(command, 60).cancel()
        #expect(try await Task { try await command.run(2) }.value == 20)
    }

    @Test(arguments: [false, true], [false, true])
    func onlyACommandThatOutlivesItsOwnerSurvivesItsTask(outlivesOwner: Bool, hasBegun: Bool) async throws {
        let command = command(outlivesOwner: outlivesOwner)
        let task = hasBegun ? try await start(command, 1) : Task { try await command.run(1) }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        try await Task.sleep(for: .seconds(2))
        #expect(command.result == (outlivesOwner ? 10 : nil))
    }

    @Test func aPublisherGivesItsLastValue() async throws {
        let command = Command<[Int?], Int?> { $0.publisher }
        #expect(try await command.run([1, 2]) == 2)
        #expect(try await command.run([1, nil]) == nil)
        await #expect(throws: MissingValueError()) { try await command.run([]) }
    }

    @Test func subscribersAreNotCalledInACancelledTask() async throws {
        let command = Command<Void, Int> { 1 }
        let wasCancelled = command.results.map { _ in Task.isCancelled }.record()
        try await command.run()
        #expect(wasCancelled.values == [false])
    }

    @Test func freeingABagCancelsItsTask() async {
        let task = Task { try await Task.sleep(for: .seconds(60)) }
        task.store(in: CancellableBag())
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
#endif
