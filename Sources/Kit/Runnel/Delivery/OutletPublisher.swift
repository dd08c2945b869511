/// A publisher that gives each subscriber an ``Outlet``, and calls `start` to feed it.
package struct OutletPublisher<Output, Failure: Error>: Publisher {
    private let surplusLimit: Int
    private let context: Outlet<Output, Failure>.Context
    private let start: (Outlet<Output, Failure>) -> Void

    /// `start` runs after the subscriber has its subscription, and not at all if it cancelled there and then.
    package init(
        keepingNewest surplusLimit: Int = .max,
        on context: Outlet<Output, Failure>.Context = .caller,
        start: @escaping (Outlet<Output, Failure>) -> Void
    ) {
        self.surplusLimit = surplusLimit
        self.context = context
        self.start = start
    }

    /// A publisher that both starts and delivers on the main actor, whichever thread subscribes.
    package static func onMainActor(
        keepingNewest surplusLimit: Int = .max,
        start: @escaping @MainActor (Outlet<Output, Failure>) -> Void
    ) -> Self {
        Self(keepingNewest: surplusLimit, on: .mainActor) { outlet in
            MainActor.runSoonest { if !outlet.isClosed { start(outlet) } }
        }
    }

    package func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
        let outlet = Outlet(subscriber, keepingNewest: surplusLimit, on: context)
        outlet.open()
        if !outlet.isClosed { start(outlet) }
    }
}
