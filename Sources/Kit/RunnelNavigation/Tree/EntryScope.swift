/// What lives as long as an entry is open, apart from its route and screen, whose types a navigator may not know.
///
/// The machine uses only its identity and what it was made with. The rest is for the router and the navigator.
///
/// - States: open; ended, once the router shows a tree without it.
/// - Owner: the entry. Navigators hold it weakly, so it may hold their models.
/// - Threads: the main actor.
@MainActor
final class EntryScope: Identifiable {
    struct Membership {
        let flow: AnyObject
        weak var start: EntryScope?
    }

    nonisolated let place: Place
    /// The entry below it or, for the root of a sheet, the one that presented it.
    private(set) weak var opener: EntryScope?
    /// The entry that this one replaces. It lasts until this one's screen has been made.
    private(set) weak var replaced: EntryScope?
    let result: AwaitedResult?

    let bag: CancellableBag = CancellableBag()
    let isOnTop: CurrentValueSubject<Bool, Never> = CurrentValueSubject(false)
    private(set) var hasEnded: Bool = false
    var flows: [Membership] = []
    var guardCondition: AnyCancellable?
    var mayLeave: (@MainActor () async -> Bool)?

    init(at place: Place, opener: EntryScope? = nil, replacing: EntryScope? = nil, result: AwaitedResult? = nil) {
        self.place = place
        self.opener = opener
        self.result = result
        replaced = replacing
    }

    /// Stops the screen's work now, though a view may hold the entry until its transition is over.
    func end() {
        hasEnded = true
        bag.cancel()
        isOnTop.send(completion: .finished)
        (guardCondition, mayLeave) = (nil, nil)
    }
}
