import Foundation
import Runnel
import Testing

@Suite(.timeLimit(.minutes(10))) struct SubjectStressTests {
    private final class Model: ObservableObject {
        @Published var number = 0
    }

    private let count = 5_000

    @Test(arguments: [true, false]) func fourSendersNeverOverlap(keepsValue: Bool) async {
        let subject: any Subject<Int, Never> = keepsValue ? CurrentValueSubject(0) : PassthroughSubject()
        var total = 0
        let token = subject.eraseToAnyPublisher().scan(0, +).sink { total = $0 }
        await Threads.race(Array(repeating: { for _ in 0..<count { subject.send(1) } }, count: 4))
        token.cancel()
        #expect(total == 4 * count)
    }

    @Test func subscribersComeAndGoWhileValuesFlow() async {
        let subject = CurrentValueSubject<Int, Never>(0)
        let churn = {
            for _ in 0..<count / 10 {
                var last = -1
                let token = subject.sink {
                    if $0 <= last { Issue.record("\($0) followed \(last)") }
                    last = $0
                }
                _ = subject.value
                token.cancel()
            }
        }
        let send = {
            for number in 1...count { subject.send(number) }
            subject.send(completion: .finished)
        }
        let values = await Threads.gather(subject, racing: [send, churn, churn])
        #expect(values == Array(0...count))
    }

    @Test func everySubscriberThatRacesACompletionHearsItOnce() async {
        let subjects = (0..<count / 5).map { _ in PassthroughSubject<Int, Never>() }
        var futures: [Future<Int, Never>] = []
        var promises: [Future<Int, Never>.Promise] = []
        for _ in subjects { futures.append(Future { promises.append($0) }) }
        let complete = {
            for (subject, promise) in zip(subjects, promises) {
                subject.send(completion: .finished)
                promise(.success(1))
            }
        }
        let indices = PassthroughSubject<Int, Never>()
        let subscribe = {
            subjects.indices.forEach(indices.send)
            indices.send(completion: .finished)
        }
        let both = indices.flatMap { subjects[$0].count().merge(with: futures[$0]) }
        let values = await Threads.gather(both, racing: [complete, complete, subscribe])
        #expect(values.count == 2 * subjects.count)
    }

    @Test func aPublishedPropertyCanBeWatchedFromAnyThread() async {
        let model = Model()
        let numbers = model.$number
        let watch = {
            for _ in 0..<count / 10 {
                numbers.sink { _ in }.cancel()
                model.objectWillChange.sink {}.cancel()
            }
        }
        let write = { for number in 1...count { model.number = number } }
        let values = await Threads.gather(numbers.prefix(count + 1), racing: [write, watch, watch])
        #expect(values == Array(0...count))
    }
}
