/// What the world sees of a state type: its published properties, which follow its machine, and its `objectWillChange`.
/// Every announcement, to Combine and to Observation, and every write to a property happens here.
///
/// - States: at rest; or part of a ``StateChange``, first unannounced and then announced, with its callbacks paused.
/// - Owner: a ``StateRunner``.
/// - Threads: the main actor.
@MainActor
final class PublishedState {
    /// Runs when the properties are up to date and nobody has heard. Whatever it changes is part of the same change.
    var didStore: () -> Void = {}

    /// A ``StateChange`` may outlive the runner, and then announces nothing.
    weak var runner: AnyObject?
    let callbacks: CallbackQueue = CallbackQueue()
    var change: StateChange? {
        didSet {
            callbacks.isPaused = change != nil
            if change == nil { isAnnounced = false }
        }
    }

    /// Whether the machine has had a call since the last announcements began.
    var isTouched: Bool = false

    private let willChange: ObservableObjectPublisher?
    private var properties: [PublishedProperty] = []
    private var stores: [() -> Void] = []
    private var isAnnounced: Bool = false

    init(willChange: ObservableObjectPublisher?) {
        self.willChange = willChange
    }

    func add(_ property: PublishedProperty, store: @escaping () -> Void) {
        properties.append(property)
        stores.append(store)
    }

    /// Tells Observation of each property that is about to change. Before the first, it sends `objectWillChange`: once
    /// for each change, so never from inside itself.
    func announce() {
        isTouched = false
        guard runner != nil else { return }
        if !isAnnounced, properties.contains(where: { $0.isStale }) {
            isAnnounced = true
            willChange?.send()
        }
        for property in properties { property.announceWrite() }
    }

    func store() {
        for (index, property) in properties.enumerated() {
            if property.isStale {
                // The `deinit` of a replaced value may have changed the machine since the announcements.
                if isTouched { announce() }
                property.isStale = false
                stores[index]()
            }
            property.endWrite()
        }
    }
}
