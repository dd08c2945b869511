/// A publisher that gives each subscriber a ``QueuedSubscription``, and calls `start` to feed it. It has no state of
/// its own.
package struct QueuedPublisher<Output, Failure: Error>: Publisher {
    private let surplusLimit: Int
    private let context: QueuedSubscription<Output, Failure>.Context
    private let start: (QueuedSubscription<Output, Failure>) -> Void

    /// `start` runs after the subscriber has its subscription, and not at all if it cancelled there and then.
    package init(
        keepingNewest surplusLimit: Int = .max,
        on context: QueuedSubscription<Output, Failure>.Context = .caller,
        start: @escaping (QueuedSubscription<Output, Failure>) -> Void
    ) {
        self.surplusLimit = surplusLimit
        self.context = context
        self.start = start
    }

    /// A publisher that both starts and delivers on the main actor, whichever thread subscribes.
    package static func onMainActor(
        keepingNewest surplusLimit: Int = .max,
        start: @escaping @MainActor (QueuedSubscription<Output, Failure>) -> Void
    ) -> Self {
        Self(keepingNewest: surplusLimit, on: .mainActor) { subscription in
            MainActor.runSoonest { if !subscription.isClosed { start(subscription) } }
        }
    }

    package func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
        let subscription = QueuedSubscription(subscriber, keepingNewest: surplusLimit, on: context)
        subscription.open()
        if !subscription.isClosed { start(subscription) }
    }
}
