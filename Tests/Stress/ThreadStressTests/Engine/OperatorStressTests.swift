import Foundation
import Runnel
import Testing

/// No value is lost to a race, and each side stays in order.
@Suite(.timeLimit(.minutes(10))) struct OperatorStressTests {
    private let left = PassthroughSubject<Int, Never>()
    private let right = PassthroughSubject<Int, Never>()
    private let numbers = Array(1...5_000)
    private let queue = DispatchQueue(label: "stress")

    /// One thread sends `numbers` to `left`, while another sends their negatives to `right`.
    private func gather<P: Publisher>(_ publisher: P) async -> [P.Output] {
        let senders = [(left, 1), (right, -1)].map { subject, sign in
            {
                for number in numbers { subject.send(sign * number) }
                subject.send(completion: .finished)
            }
        }
        return await Threads.gather(publisher, racing: senders)
    }

    private func expectBothSidesInOrder(_ values: [Int], location: SourceLocation = #_sourceLocation) {
        let isWhole = values.filter { $0 > 0 } == numbers && values.filter { $0 < 0 }.map(abs) == numbers
        #expect(isWhole, "\(values.count) values", sourceLocation: location)
    }

    @Test func merge() async {
        expectBothSidesInOrder(await gather(left.merge(with: right)))
    }

    @Test func flatMap() async {
        expectBothSidesInOrder(await gather([left, right].publisher.flatMap { $0 }))
    }

    @Test func zip() async {
        expectBothSidesInOrder(await gather(left.zip(right)).flatMap { [$0, $1] })
    }

    @Test func receiveOn() async {
        expectBothSidesInOrder(await gather(left.receive(on: queue).merge(with: right.receive(on: queue))))
    }

    @Test func collectByTime() async {
        let batches = left.collect(.byTime(queue, .microseconds(200)))
            .merge(with: right.collect(.byTimeOrCount(queue, .microseconds(200), 7)))
        expectBothSidesInOrder(await gather(batches).flatMap { $0 })
    }

    @Test func bufferDrainedFromAnotherThread() async {
        let buffered = left.merge(with: right).buffer(size: .max, prefetch: .byRequest, whenFull: .dropNewest)
        let oneByOne = buffered.flatMap(maxPublishers: .max(1)) { Just($0).receive(on: queue) }
        expectBothSidesInOrder(await gather(oneByOne))
    }

    @Test func throttleEndsOnTheLastValue() async {
        let values = await gather(left.throttle(for: .microseconds(100), scheduler: queue, latest: true))
        #expect(values == Set(values).sorted())
        #expect(values.last == numbers.last)
    }
}
