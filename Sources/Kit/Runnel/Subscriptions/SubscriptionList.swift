/// The subscriptions to one source, oldest first. Joining and leaving take constant time, amortised.
///
/// A closed subscription holds nothing and ignores what it is sent, so it may stay until half of the list has closed.
/// The source that owns the list guards it, with its lock or its actor.
package struct SubscriptionList<Output, Failure: Error> {
    package private(set) var all: [QueuedSubscription<Output, Failure>] = []
    private var closedCount: Int = 0

    package init() {}

    package mutating func append(_ subscription: QueuedSubscription<Output, Failure>) {
        all.append(subscription)
    }

    /// Call it once for each subscription that closes.
    package mutating func noteClosed() {
        closedCount += 1
        guard closedCount * 2 > all.count else { return }
        all.removeAll { $0.isClosed }
        closedCount = 0
    }
}
