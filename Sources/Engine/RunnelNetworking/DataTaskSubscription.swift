import Foundation
import FoundationNetworking
import RunnelEngine

/// Runs one transfer for one subscriber.
final class DataTaskSubscription: Subscription, CustomStringConvertible, @unchecked Sendable {
    typealias Downstream = AnySubscriber<URLSession.DataTaskPublisher.Output, URLError>

    private let lock: NSLock = NSLock()
    /// Taken by the first request.
    private var publisher: URLSession.DataTaskPublisher?
    /// Taken by the reply or the cancel, whichever is first.
    private var subscriber: Downstream?
    private var transfer: Transfer?

    init(_ publisher: URLSession.DataTaskPublisher, subscriber: Downstream) {
        self.publisher = publisher
        self.subscriber = subscriber
    }

    var description: String { "DataTaskPublisher" }

    func request(_ demand: Subscribers.Demand) {
        if demand == .none { fatalError("\(self) was asked for no values. A request must be for at least one.") }
        guard let publisher = lock.withLock({ self.publisher.take() }) else { return }
        let transfer = Transfer(.data, publisher.request, in: publisher.session)
        let isWanted = lock.withLock {
            if subscriber != nil { self.transfer = transfer }
            return subscriber != nil
        }
        guard isWanted else { return }
        transfer.start { [queue = publisher.session.delegateQueue] outcome in
            queue.addOperation { self.finish(with: outcome) }
        }
    }

    func cancel() {
        end().transfer?.cancel()
    }

    private func finish(with outcome: Transfer.Outcome) {
        guard let subscriber = end().subscriber else { return }
        switch outcome {
        case .success(let reply):
            _ = subscriber.receive(reply)
            subscriber.receive(completion: .finished)
        case .failure(let error):
            subscriber.receive(completion: .failure(error as? URLError ?? URLError(.unknown)))
        }
    }

    private func end() -> (subscriber: Downstream?, transfer: Transfer?, URLSession.DataTaskPublisher?) {
        lock.withLock { (subscriber.take(), transfer.take(), publisher.take()) }
    }
}
