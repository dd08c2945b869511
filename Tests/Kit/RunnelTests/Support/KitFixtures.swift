import Foundation
import RunnelTesting

struct Offline: LocalizedError, Equatable {
    var errorDescription: String? { "You are offline." }
}

/// A service whose every request is answered by the test, in any order.
@MainActor
final class ManualService<Query, Reply> {
    private(set) var queries: [Query] = []
    private(set) var replies: [PassthroughSubject<Reply, Offline>] = []
    /// The positions of the requests that were cancelled.
    private(set) var cancelled: [Int] = []

    func request(_ query: Query) -> AnyPublisher<Reply, Offline> {
        let position = queries.count
        let reply = PassthroughSubject<Reply, Offline>()
        queries.append(query)
        replies.append(reply)
        return reply.handleEvents(receiveCancel: { self.cancelled.append(position) }).eraseToAnyPublisher()
    }

    /// Answers a request, by default the latest, and finishes it.
    func answer(_ position: Int? = nil, with value: Reply) {
        let reply = replies[position ?? replies.count - 1]
        reply.send(value)
        reply.send(completion: .finished)
    }

    func emit(_ value: Reply) { replies.last?.send(value) }
    func finish() { replies.last?.send(completion: .finished) }
    func fail() { replies.last?.send(completion: .failure(Offline())) }
}

/// Async work that lasts until it is cancelled, and then returns all the same.
final class EndlessWork: Sendable {
    private let progress = Locked((hasStarted: false, wasCancelled: false))

    var hasStarted: Bool { progress.withLock { $0.hasStarted } }
    var wasCancelled: Bool { progress.withLock { $0.wasCancelled } }

    func run() async {
        progress.withLock { $0.hasStarted = true }
        try? await Task.sleep(for: .seconds(3600))
        progress.withLock { $0.wasCancelled = true }
    }
}

/// A subject that counts its live subscriptions.
final class CountedSubject<Output, Failure: Error>: Publisher, @unchecked Sendable {
    let subject = PassthroughSubject<Output, Failure>()
    private let count = Locked(0)

    var subscriberCount: Int { count.current }

    func receive<S: Subscriber<Output, Failure>>(subscriber: S) {
        subject.handleEvents(
            receiveSubscription: { _ in self.count.withLock { $0 += 1 } },
            receiveCompletion: { _ in self.count.withLock { $0 -= 1 } },
            receiveCancel: { self.count.withLock { $0 -= 1 } }
        )
        .subscribe(subscriber)
    }
}

/// A text field as toolkits make them: a write by the program moves the caret, and signals twice on the way.
@MainActor
final class FakeEntry {
    private(set) var contents = ""
    private(set) var writes: [String] = []
    let changed = PassthroughSubject<Void, Never>()

    var text: ControlProperty<String> {
        ControlProperty(self, get: { $0.contents }, set: { $0.write($1) }, changes: changed)
    }

    func type(_ text: String) {
        contents = text
        changed.send()
    }

    private func write(_ text: String) {
        writes.append(text)
        type("")
        type(text)
    }
}

/// Returns once the main actor has done everything that was queued for it before the call.
@MainActor
func nextMainTurn() async {
    await withCheckedContinuation { continuation in DispatchQueue.main.async { continuation.resume() } }
}

/// Runs `work` on a thread of its own and blocks until it is done, so the main actor has no turn in between.
func onAnotherThread(_ work: @escaping @Sendable () -> Void) {
    let done = DispatchSemaphore(value: 0)
    Thread.detachNewThread {
        work()
        done.signal()
    }
    done.wait()
}
