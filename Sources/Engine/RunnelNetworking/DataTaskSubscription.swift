import Foundation
import FoundationNetworking
import RunnelEngine

/// Runs one data task for one subscriber.
final class DataTaskSubscription: Subscription, CustomStringConvertible, @unchecked Sendable {
    typealias Downstream = AnySubscriber<URLSession.DataTaskPublisher.Output, URLError>

    private let lock: NSLock = NSLock()
    /// Taken by the first request.
    private var publisher: URLSession.DataTaskPublisher?
    /// Taken by the reply or the cancel, whichever is first.
    private var subscriber: Downstream?
    private var task: URLSessionDataTask?

    init(_ publisher: URLSession.DataTaskPublisher, subscriber: Downstream) {
        self.publisher = publisher
        self.subscriber = subscriber
    }

    var description: String { "DataTaskPublisher" }

    func request(_ demand: Subscribers.Demand) {
        if demand == .none { fatalError("\(self) was asked for no values. A request must be for at least one.") }
        guard let publisher = lock.withLock({ self.publisher.take() }) else { return }
        let task = publisher.session.dataTask(with: publisher.request) { self.finish($0, $1, $2) }
        // Resumed before a cancel can reach it: FoundationNetworking does not expect the other order.
        task.resume()
        let isWanted = lock.withLock {
            if subscriber != nil { self.task = task }
            return subscriber != nil
        }
        if !isWanted { task.cancel() }
    }

    func cancel() {
        end().task?.cancel()
    }

    private func finish(_ data: Data?, _ response: URLResponse?, _ error: (any Error)?) {
        guard let subscriber = end().subscriber else { return }
        guard let response, error == nil else {
            return subscriber.receive(completion: .failure(error as? URLError ?? URLError(.unknown)))
        }
        _ = subscriber.receive((data ?? Data(), response))
        subscriber.receive(completion: .finished)
    }

    private func end() -> (subscriber: Downstream?, task: URLSessionDataTask?, URLSession.DataTaskPublisher?) {
        lock.withLock { (subscriber.take(), task.take(), publisher.take()) }
    }
}
