import Combine
import Foundation
import RunnelLoopback
import RunnelTesting
import Testing

@Suite(.timeLimit(.minutes(10))) struct DataTaskPublisherTests {
    let session = URLSession.shared

    @Test(arguments: [(200, "hello"), (404, "missing"), (500, "")])
    func anyStatusIsOneValueAndAFinish(status: Int, body: String) async throws {
        let server = try LoopbackServer(always: .json(body, status: status))
        let recorder = session.dataTaskPublisher(for: server.url).record()
        try await recorder.waitForCompletion()
        #expect(recorder.isFinished)
        #expect(recorder.values.map(\.data) == [Data(body.utf8)])
        #expect((recorder.values.first?.response as? HTTPURLResponse)?.statusCode == status)
        #expect(server.requests.count == 1)
    }

    @Test func eachSubscriberSendsTheRequestOnceWhenItFirstAsks() async throws {
        let server = try LoopbackServer(always: .json("{}"))
        var request = URLRequest(url: server.url)
        request.httpMethod = "POST"
        request.httpBody = Data("body".utf8)
        let publisher = URLSession.DataTaskPublisher(request: request, session: session)

        let late = publisher.record(demand: .none)
        let eager = publisher.record()
        try await eager.waitForCompletion()
        #expect(server.requests.count == 1)

        late.request(.max(1))
        late.request(.max(1))
        try await late.waitForCompletion()
        #expect(late.values.count == 1)
        #expect(server.requests.map(\.body) == [Data("body".utf8), Data("body".utf8)])
    }

    @Test func aRefusedConnectionIsAURLError() async throws {
        let recorder = session.dataTaskPublisher(for: try LoopbackServer.refusingURL).record()
        try await recorder.waitForCompletion()
        #expect(recorder.failure?.code == .cannotConnectToHost)
    }

    @Test func aCutOffBodyFailsThoughThereWasAResponse() async throws {
        let server = try LoopbackServer(always: .json("0123456789", delivery: .cutOff(after: 4)))
        let recorder = session.dataTaskPublisher(for: server.url).record()
        try await recorder.waitForCompletion()
        #expect(recorder.failure != nil)
        #expect(recorder.values.isEmpty)
        #expect(server.requests.count == 1)
    }

    @Test func cancellingHangsUpAndDeliversNothing() async throws {
        let server = try LoopbackServer { $0.path == "/next" ? .json("{}") : .silence }
        let completions = PassthroughSubject<Void, Never>()
        let heard = completions.record()
        let subscription = session.dataTaskPublisher(for: server.url).sink { _ in
            completions.send()
        } receiveValue: { _ in
        }
        await server.waitForRequest()
        subscription.cancel()
        await server.waitForHangUp()

        // A session calls back in order, so by the end of a later request the cancelled one has had its turn.
        let next = session.dataTaskPublisher(for: server.url.appendingPathComponent("next")).record()
        try await next.waitForCompletion()
        #expect(heard.values.isEmpty)
    }

    @Test func retrySendsTheRequestAgain() async throws {
        let server = try LoopbackServer(always: .json("[1]", delivery: .cutOff(after: 1)))
        let recorder = session.dataTaskPublisher(for: server.url).retry(2).record()
        try await recorder.waitForCompletion()
        #expect(server.requests.count == 3)
    }

    @Test func itIsSendableAsApplesIs() async throws {
        let server = try LoopbackServer(always: .json("sent"))
        let publisher: some Publisher<URLSession.DataTaskPublisher.Output, URLError> & Sendable =
            session.dataTaskPublisher(for: server.url)
        let body = try await Task.detached { try await publisher.values.first { _ in true }?.data }.value
        #expect(body == Data("sent".utf8))
        #expect(server.requests.count == 1)
    }

    @Test func itsSubscriptionPrintsAsApplesDoes() throws {
        var description = ""
        let recorder = session.dataTaskPublisher(for: try LoopbackServer.refusingURL)
            .handleEvents(receiveSubscription: { description = "\($0)" })
            .record(demand: .none)
        #expect(description == "DataTaskPublisher")
        recorder.cancel()
    }
}
