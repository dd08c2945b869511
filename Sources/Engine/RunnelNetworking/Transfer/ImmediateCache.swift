import Foundation
import FoundationNetworking

/// Gives a worker the caller's cache, but looks up on the spot.
///
/// `URLCache` looks up on a background thread, which then queues the task's start and any cancel that came meanwhile.
/// The whole request can pass between those two, or a later cancel can overtake the start.
final class ImmediateCache: URLCache, @unchecked Sendable {
    private let base: URLCache

    init(_ base: URLCache) {
        self.base = base
        super.init(memoryCapacity: 0, diskCapacity: 0, diskPath: nil)
    }

    override func getCachedResponse(
        for task: URLSessionDataTask, completionHandler: @escaping @Sendable (CachedURLResponse?) -> Void
    ) {
        completionHandler(task.currentRequest.flatMap(base.cachedResponse))
    }

    override func storeCachedResponse(_ response: CachedURLResponse, for task: URLSessionDataTask) {
        base.storeCachedResponse(response, for: task)
    }

    override func removeCachedResponse(for task: URLSessionDataTask) {
        base.removeCachedResponse(for: task)
    }
}
