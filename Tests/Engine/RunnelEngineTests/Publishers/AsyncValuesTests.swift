import Combine
import Testing

@Suite(.timeLimit(.minutes(10))) struct AsyncValuesTests {
    @Test func eachNextRequestsOneValue() async {
        var requests: [Int?] = []
        var iterator = (1...2).publisher.handleEvents(receiveRequest: { requests.append($0.max) }).values
            .makeAsyncIterator()
        #expect(requests == [])
        let values = await [iterator.next(), iterator.next(), iterator.next(), iterator.next()]
        #expect(values == [1, 2, nil, nil])
        #expect(requests == [1, 1])
    }

    @Test func thereIsNoBuffer() async {
        let subject = CurrentValueSubject<Int, Never>(0)
        var iterator = subject.values.makeAsyncIterator()
        #expect(await iterator.next() == 0)
        subject.send(1)
        subject.send(2)
        #expect(await iterator.next() == 2)
    }

    @Test func aFailureIsThrownOnce() async throws {
        var iterator = stream(1).append(Fail(error: .boom)).values.makeAsyncIterator()
        #expect(try await iterator.next() == 1)
        await #expect(throws: Fault.boom) { try await iterator.next() }
        #expect(try await iterator.next() == nil)
    }

    @Test func cancellingTheTaskCancelsUpstreamAndThrowsNothing() async throws {
        let (events, report) = AsyncStream<String>.makeStream()
        let task = Task {
            var iterator = PassthroughSubject<Int, Fault>()
                .handleEvents(
                    receiveCancel: { report.yield("cancel") }, receiveRequest: { _ in report.yield("request") }
                )
                .values.makeAsyncIterator()
            return try await [iterator.next(), iterator.next()]
        }
        var seen = events.makeAsyncIterator()
        #expect(await seen.next() == "request")
        task.cancel()
        #expect(try await task.value == [nil, nil])
        #expect(await seen.next() == "cancel")
    }
}
