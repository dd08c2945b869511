import Foundation
import FoundationNetworking

/// Loads nothing, so that a task can stand for a transfer in the caller's session.
///
/// That keeps `getAllTasks`, `invalidateAndCancel` and `finishTasksAndInvalidate` working. Such a task ends only by
/// being cancelled, so the cancel has no reply to race with.
final class Placeholder: URLProtocol {
    /// Only the thread that resumes the task touches it.
    private final class Offer: @unchecked Sendable {
        var isTaken: Bool = false
    }

    /// A task picks its protocol inside `resume()`, by its request alone, and a request cannot carry a mark.
    @TaskLocal private static var offer: Offer?

    /// Resumes `task` as a placeholder. Returns false if it did not become one, and so does its own loading.
    static func resume(_ task: URLSessionTask) -> Bool {
        let made = Offer()
        $offer.withValue(made) { task.resume() }
        return made.isTaken
    }

    override class func canInit(with request: URLRequest) -> Bool {
        guard let offer, !offer.isTaken else { return false }
        offer.isTaken = true
        return true
    }

    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func startLoading() {}
    override func stopLoading() {}
}
