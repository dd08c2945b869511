/// Runs a ``StateMachine`` for a state type, and is what makes any call safe from any callback.
///
/// A call changes the machine, then a ``StateChange`` brings the published properties up to date, and only then are
/// subscribers told, events emitted and requests started. What a call from one of those callbacks causes waits for the
/// callback to return.
///
/// - States: idle or in a transition; and with no request, one that waits for its pause or its turn, or one under way.
/// - Owner: the state type. Freeing the runner cancels its request.
/// - Threads: the main actor.
@MainActor
package final class StateRunner<Machine: StateMachine> {
    package typealias Transition = (inout Machine) -> [Machine.Action]

    /// It may be ahead of the published properties, and cannot be read during a transition.
    package private(set) var machine: Machine
    /// A transition can run other people's code: a rule, a predicate, a `deinit`.
    package private(set) var isInTransition: Bool = false
    package let published: PublishedState

    private let onEvent: (Machine.Event) -> Void
    private let mergesImmediateReplies: Bool
    private var transitions: FIFOQueue<Transition> = FIFOQueue()

    /// Counts starts and cancels. Whatever belongs to an older number is dropped.
    private var requestNumber: Int = 0
    private var unstartedRequest: (@MainActor () -> Request<Machine.Reply>)?
    private var runningRequest: AnyCancellable?

    /// - Parameters:
    ///   - machine: The first state.
    ///   - willChange: The state type's `objectWillChange`.
    ///   - mergesImmediateReplies: Whether subscribers hear once of all that a request reports while it is started.
    ///   - onEvent: Hands out what the machine emits.
    package init(
        _ machine: Machine,
        willChange: ObservableObjectPublisher? = nil,
        mergesImmediateReplies: Bool = false,
        onEvent: @escaping (Machine.Event) -> Void = { _ in }
    ) {
        self.machine = machine
        self.mergesImmediateReplies = mergesImmediateReplies
        self.onEvent = onEvent
        published = PublishedState(willChange: willChange)
    }

    /// Keeps `property` equal to a part of the machine. Subscribers hear in the order of these calls.
    package func publish<Value: Equatable>(_ part: @escaping (Machine) -> Value, as property: DidSetPublished<Value>) {
        publish(part, as: property, whenChanged: part)
    }

    /// Sets `property` whenever a part of the machine has been written.
    package func publish<Value>(_ part: @escaping (Machine) -> Versioned<Value>, as property: DidSetPublished<Value>) {
        publish({ part($0).value }, as: property, whenChanged: { part($0).version })
    }

    /// Applies `transition` now, or straight after the one that is under way.
    package func send(_ transition: @escaping Transition) {
        transitions.append(transition)
        guard !isInTransition else { return }
        StateChange.make(to: [published]) {
            isInTransition = true
            while let transition = transitions.popFirst() { transition(&machine).forEach(perform) }
            isInTransition = false
        }
    }

    private func publish<Value, Mark: Equatable>(
        _ read: @escaping (Machine) -> Value,
        as property: DidSetPublished<Value>,
        whenChanged mark: @escaping (Machine) -> Mark
    ) {
        var shown = mark(machine)
        property.callbacks = published.callbacks
        published.add(
            isStale: { [weak self] in self.map { mark($0.machine) != shown } ?? false },
            store: { [weak self] in
                guard let self else { return }
                shown = mark(machine)
                property.store(read(machine))
            }
        )
    }

    /// Calls nobody: it only queues.
    private func perform(_ action: Machine.Action) {
        switch action {
        case .emit(let event):
            published.callbacks.enqueue(.event) { [onEvent] in onEvent(event) }
        case .cancel:
            requestNumber += 1
            let dropped = (running: runningRequest.take(), unstarted: unstartedRequest.take())
            published.callbacks.enqueue(.notice) { withExtendedLifetime(dropped) { dropped.running?.cancel() } }
        case .start(let pause, let makeRequest):
            perform(.cancel)
            // Kept here, so that a wait which has been superseded holds nothing.
            unstartedRequest = makeRequest
            enqueueStart(of: requestNumber, after: pause)
        }
    }

    private func enqueueStart(of number: Int, after pause: Pause?) {
        published.callbacks.enqueue(.start) { [weak self] in
            guard let self, number == requestNumber else { return }
            if let pause {
                pause.wait { [weak self] in
                    self?.enqueueStart(of: number, after: nil)
                    self?.published.callbacks.drain()
                }
            } else if mergesImmediateReplies {
                published.callbacks.runNow { start(number) }
            } else {
                start(number)
            }
        }
    }

    private func start(_ number: Int) {
        // The closure that makes the request may itself have cancelled it.
        guard let request = unstartedRequest.take()?(), number == requestNumber else { return }
        request.start(
            storingFirst: { runningRequest = $0 },
            report: { [weak self] news in
                self?.send { [weak self] in number == self?.requestNumber ? $0.receive(news) : [] }
            }
        )
    }
}
