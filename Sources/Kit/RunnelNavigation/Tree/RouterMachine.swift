/// Decides which moves are made, and when: at once, when their guards have agreed, or when the app is ready.
///
/// An accepted move changes the tree and is emitted. The router then makes its screens, and hands its tree back to be
/// ``shown``. The one request is the question that a guard is asking.
@MainActor
struct RouterMachine<Route: Hashable & Sendable, Screen>: StateMachine {
    typealias Key = SoleRequest
    typealias Reply = Bool
    typealias Event = TreeEdit<Route, Screen>

    /// A change to the tree. It is tried again after each guard's answer, since the tree may have changed meanwhile.
    struct Move {
        /// The screen that asked for it. Once that has closed, the move does nothing.
        var source: EntryScope?
        /// What a task awaits from the screen that it opens.
        var result: AwaitedResult?
        let change: @MainActor (inout TreeEdit<Route, Screen>) -> Void
    }

    private struct GuardedMove {
        var move: Move
        let asked: EntryScope
        let agreed: [EntryScope]
    }

    private var tree: Tree<Route, Screen>
    /// The screens of ``tree``, as a set, since searching the tree would take longer the deeper it is.
    private var openScreens: Set<EntryScope.ID>
    private(set) var guardedScreens: Set<EntryScope.ID> = []
    private(set) var shown: Tree<Route, Screen>
    private(set) var isReady: Bool
    private(set) var waitingRestoration: SavedNavigation<Route>?
    private var waitingLink: Destination<Route>?
    private var waiting: GuardedMove?

    init(_ tree: Tree<Route, Screen>, isReady: Bool) {
        self.tree = tree
        self.isReady = isReady
        shown = tree
        openScreens = Set(tree.entries.map { $0.scope.id })
    }

    mutating func make(_ move: Move) -> [Action] {
        guard let asked = waiting?.asked, guardedScreens.contains(asked.id), wouldAsk(asked, move) else {
            return attempt(move, agreed: [])
        }
        // The user is asked once, and the answer goes to the newest move.
        waiting?.move = move
        return []
    }

    mutating func back() -> [Action] {
        let top = tree.top.scope
        return make(Move(source: top) { $0.close(top) })
    }

    mutating func reset(roots: [Route]) -> [Action] {
        waiting = nil
        return [.cancel] + make(Move { $0.reset(roots: roots) })
    }

    mutating func cancel(_ result: AwaitedResult) -> [Action] {
        guard waiting?.move.result === result else { return make(Move { $0.cancel(result) }) }
        waiting = nil
        return [.cancel]
    }

    mutating func receive(_ news: RequestNews<Bool>, from key: SoleRequest) -> [StateAction<SoleRequest, Bool, Event>] {
        guard let waiting = waiting.take(), case .value(true, _) = news else { return [] }
        return attempt(waiting.move, agreed: waiting.agreed + [waiting.asked])
    }

    mutating func show(_ tree: Tree<Route, Screen>) -> [Action] {
        shown = tree
        return []
    }

    mutating func setGuarded(_ isGuarded: Bool, _ scope: EntryScope) -> [Action] {
        guard openScreens.contains(scope.id) else { return [] }
        if isGuarded { guardedScreens.insert(scope.id) } else { guardedScreens.remove(scope.id) }
        return []
    }

    // MARK: Links and restoration

    mutating func open(_ link: Destination<Route>) -> [Action] {
        waitingLink = link
        return setReady(isReady)
    }

    mutating func restore(_ saved: SavedNavigation<Route>) -> [Action] {
        waitingRestoration = saved
        return setReady(isReady)
    }

    mutating func setReady(_ isReady: Bool) -> [Action] {
        self.isReady = isReady
        guard isReady else { return [] }
        let (link, saved) = (waitingLink.take(), waitingRestoration.take())
        let move = Move { edit in
            // The link goes first, so that no screen is restored only to be closed.
            if let link { edit.go(to: link) }
            if let saved { edit.restore(saved) }
        }
        return make(move)
    }

    // MARK: Guards

    private mutating func attempt(_ move: Move, agreed: [EntryScope]) -> [Action] {
        guard let edit = edit(for: move) else { return [] }
        let guards = edit.guards(among: guardedScreens)
        guard let next = guards.first(where: { scope in !agreed.contains { $0 === scope } }) else {
            return accept(edit)
        }
        waiting = GuardedMove(move: move, asked: next, agreed: agreed)
        return [.start { .task(next.mayLeave ?? { true }) }]
    }

    private mutating func accept(_ edit: TreeEdit<Route, Screen>) -> [Action] {
        // A move that a link's screen makes before it shows is part of the link.
        let leavesLink = tree.linkedTab != nil && !edit.isLink && tree.top == shown.top && edit.tree.top != tree.top
        tree = edit.tree
        if leavesLink { tree.linkedTab = nil }
        for entry in edit.added { openScreens.insert(entry.scope.id) }
        for entry in edit.removed {
            openScreens.remove(entry.scope.id)
            guardedScreens.remove(entry.scope.id)
        }
        guard let waiting, !wouldAsk(waiting.asked, waiting.move) else { return [.emit(edit)] }
        // The question no longer applies, as when the guard has saved and closed its own screen.
        self.waiting = nil
        return [.emit(edit), .cancel] + attempt(waiting.move, agreed: waiting.agreed)
    }

    private func wouldAsk(_ scope: EntryScope, _ move: Move) -> Bool {
        edit(for: move)?.guards(among: [scope.id]).isEmpty == false
    }

    private func edit(for move: Move) -> TreeEdit<Route, Screen>? {
        if let source = move.source, !openScreens.contains(source.id) { return nil }
        return TreeEdit(tree, move.change)
    }
}
