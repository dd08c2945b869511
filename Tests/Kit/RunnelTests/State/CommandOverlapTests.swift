import RunnelTesting
import Testing

@MainActor
struct CommandOverlapTests {
    let service = ManualService<String, Int>()

    func executing(_ inputs: String..., whileRunning overlap: Command<String, Int>.Overlap) -> Command<String, Int> {
        let command = Command(whileRunning: overlap) { service.request($0) }
        inputs.forEach(command.execute)
        return command
    }

    @Test func aQueueGoesOnInOrderPastAFailureAndKeepsItOnShow() {
        let command = executing("a", "b", "c", whileRunning: .queue)
        let isRunning = command.$isRunning.record()
        #expect(service.queries == ["a"])
        #expect(command.runningInputs == ["a", "b", "c"])
        #expect(command.isEnabled)
        service.fail()
        service.answer(with: 2)
        service.answer(with: 3)
        #expect(service.queries == ["a", "b", "c"])
        #expect(command.result == 3)
        #expect(command.failure is Offline)
        #expect(isRunning.values == [true, false])
    }

    @Test func aReplacedRunIsNeverHeardFrom() {
        let command = executing("a", "b", whileRunning: .replace)
        service.answer(0, with: 1)
        #expect(service.cancelled == [0])
        #expect(command.runningInputs == ["b"])
        #expect(command.result == nil)
    }

    @Test func concurrentRunsEndInAnyOrder() {
        let command = executing("a", "b", "a", whileRunning: .concurrent)
        let (inputs, results) = (command.$runningInputs.record(), command.results.record())
        for position in [2, 0, 1] { service.answer(position, with: position) }
        #expect(inputs.values == [["a", "b", "a"], ["a", "b"], ["b"], []])
        #expect(results.values == [2, 0, 1])
    }

    @Test(arguments: [Command<String, Int>.Overlap.queue, .concurrent])
    func cancellingStopsEveryRun(overlap: Command<String, Int>.Overlap) {
        let command = executing("a", "b", whileRunning: overlap)
        command.cancel()
        #expect(service.cancelled == (overlap == .queue ? [0] : [0, 1]))
        #expect(service.queries.count == service.cancelled.count)
        #expect(!command.isRunning)
    }

    @Test func aCommandThatOutlivesItsOwnerEndsItsQueueAndIsThenFreed() {
        var owned: Command<String, Int>? = Command(whileRunning: .queue, outlivesOwner: true) { service.request($0) }
        weak var command: Command<String, Int>?
        command = owned
        let results = owned?.results.record()
        for input in ["a", "b"] { owned?.execute(input) }
        owned = nil
        service.answer(with: 1)
        service.answer(with: 2)
        #expect(results?.values == [1, 2])
        #expect(service.cancelled.isEmpty)
        #expect(command == nil)
    }

    @Test func aLongQueueThatAnswersAtOnceKeepsTheStackFlat() {
        let gate = PassthroughSubject<Int, Never>()
        let command = Command<Int, Int>(whileRunning: .queue) {
            $0 == 0 ? gate.eraseToAnyPublisher() : Just($0).eraseToAnyPublisher()
        }
        (0...2_000).forEach(command.execute)
        gate.send(completion: .finished)
        #expect(command.result == 2_000)
    }

    /// An array for each change would make a long queue quadratic. One that is made holds each input once more.
    @Test func theInputsAreListedOnlyWhenTheyAreRead() {
        final class Input {}
        let first = Input()
        let command = Command<Input, Int>(whileRunning: .queue) { _ in service.request("") }
        for input in [first, Input()] { command.execute(input) }
        let holders = _getRetainCount(first)
        #expect(command.runningInputs.count == 2)
        #expect(_getRetainCount(first) == holders + 1)
    }

    @Test func theInputsChangeOnlyAfterTheAnnouncement() {
        let command = executing("a", "b", whileRunning: .queue)
        var announced: [[String]] = []
        let subscription = command.objectWillChange.sink { announced.append(command.runningInputs) }
        command.execute("c")
        service.finish()
        command.cancel()
        subscription.cancel()
        #expect(announced == [["a", "b"], ["a", "b", "c"], ["b", "c"]])
    }
}
