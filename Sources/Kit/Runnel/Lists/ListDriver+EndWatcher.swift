extension ListDriver {
    /// Says when the user is near the end of a list, so that the app can load more.
    ///
    /// An adapter makes one beside its driver, reports scrolling to it, and hands ``nearEnd`` to the app. The watcher
    /// measures the view after scrolling, after each snapshot and for each new subscriber, always once layout is done.
    ///
    /// - States: idle, or waiting for layout. It remembers no result, so a list that is still near its end says so again.
    /// - Owner: the adapter. The watcher holds both closures, so they should hold the adapter weakly.
    /// - Threads: the main actor. Any thread may subscribe.
    @MainActor
    public final class EndWatcher {
        /// How much of a list is in view and how much lies past it, in any one unit, such as rows or pixels.
        public typealias Extent = (visible: Double, remaining: Double)

        private let measure: @MainActor () -> Extent?
        private let afterLayout: (@MainActor (@escaping @MainActor () -> Void) -> Void)?

        private var isWaitingForNextTurn: Bool = false
        private let events: PassthroughSubject<Void, Never> = PassthroughSubject()
        private let bag: CancellableBag = CancellableBag()

        /// Watches the view of `driver`.
        ///
        /// - Parameters:
        ///   - driver: The list's driver.
        ///   - measure: Measures the view, or returns `nil` if it cannot tell, as when it is hidden.
        ///   - afterLayout: Runs a check once the view has been laid out. It may run one check for several, and none
        ///     while the view is hidden. Without it, checks wait for the main actor's next turn.
        public init(
            _ driver: ListDriver,
            measure: @escaping @MainActor () -> Extent?,
            afterLayout: (@MainActor (_ check: @escaping @MainActor () -> Void) -> Void)? = nil
        ) {
            self.measure = measure
            self.afterLayout = afterLayout
            // Even a snapshot with no changes counts, since a pager may have more to give after an empty page.
            driver.viewDidChange.bind(to: self) { watcher, _ in watcher.viewDidScroll() }.store(in: bag)
        }

        /// Publishes when at most half of what is visible remains past the view. Without demand, an event is dropped.
        public var nearEnd: AnyPublisher<Void, Never> {
            events.handleEvents(receiveSubscription: { @Sendable [weak self] _ in
                MainActor.runSoonest { [weak self] in self?.viewDidScroll() }
            })
            .eraseToAnyPublisher()
        }

        /// Asks for a check. Call it when the view scrolls, appears or changes size, even in the middle of a layout.
        public func viewDidScroll() {
            if let afterLayout { return afterLayout { [weak self] in self?.check() } }
            guard !isWaitingForNextTurn else { return }
            isWaitingForNextTurn = true
            MainActor.runLater { [weak self] in
                self?.isWaitingForNextTurn = false
                self?.check()
            }
        }

        /// Finishes ``nearEnd``. Call it when the view is destroyed.
        public func finish() {
            events.send(completion: .finished)
        }

        private func check() {
            if let extent = measure(), extent.remaining <= extent.visible / 2 { events.send() }
        }
    }
}
