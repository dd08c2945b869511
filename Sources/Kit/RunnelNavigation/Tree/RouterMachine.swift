/// Decides which moves are made, and when: at once, when their guards have agreed, or when the app is ready.
///
/// An accepted move changes ``tree`` and is emitted. The router then makes its screens, and hands its tree back to be
/// ``shown``. The one request is the question that a guard is asking.
@MainActor
struct RouterMachine<Route: Hashable & Sendable, Screen>: StateMachine {
    typealias Key = SoleRequest
    typealias Reply = Bool
    typealias Event = TreeEdit<Route, Screen>
    /// It is tried again after each guard's answer, since the tree may have changed meanwhile.
    typealias Move = @MainActor (inout TreeEdit<Route, Screen>) -> Void

    /// A move that waits for a guard.
    private struct Attempt {
        var move: Move
        let asked: EntryScope
        let agreed: [EntryScope]
    }

    private(set) var tree: Tree<Route, Screen>
    private(set) var shown: Tree<Route, Screen>
    private(set) var isReady: Bool
    private(set) var guardChanges: Int = 0
    private(set) var waitingRestoration: SavedNavigation<Route>?
    private var waitingLink: Destination<Route>?
    private var attempt: Attempt?

    var heldValues: Any? { self }

    init(_ tree: Tree<Route, Screen>, isReady: Bool) {
        self.tree = tree
        self.isReady = isReady
        shown = tree
    }

    mutating func make(_ move: @escaping Move) -> [Action] {
        guard let attempt, attempt.asked.isGuarded, asks(attempt.asked, move) else { return pursue(move, agreed: []) }
        // The user is asked once, and the answer goes to the newest move.
        self.attempt?.move = move
        return []
    }

    mutating func reset(roots: [Route]) -> [Action] {
        attempt = nil
        return [.cancel] + make { $0.reset(roots: roots) }
    }

    mutating func receive(_ news: RequestNews<Bool>) -> [StateAction<Bool, Event>] {
        guard let attempt = attempt.take(), case .value(true, _) = news else { return [] }
        return pursue(attempt.move, agreed: attempt.agreed + [attempt.asked])
    }

    mutating func show(_ tree: Tree<Route, Screen>) -> [Action] {
        shown = tree
        return []
    }

    mutating func setGuarded(_ isGuarded: Bool, _ scope: EntryScope) -> [Action] {
        if exchange(&scope.isGuarded, with: isGuarded) != isGuarded { guardChanges += 1 }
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
        return make { edit in
            // The link goes first, so that no screen is restored only to be closed.
            if let link { edit.go(to: link) }
            if let saved { edit.restore(saved) }
        }
    }

    // MARK: Guards

    private mutating func pursue(_ move: @escaping Move, agreed: [EntryScope]) -> [Action] {
        let edit = TreeEdit(tree, move)
        let next = edit.entriesToAsk.map { $0.scope }.first { scope in
            scope.isGuarded && !agreed.contains { $0 === scope }
        }
        guard let next, let mayLeave = next.mayLeave else { return accept(edit) }
        attempt = Attempt(move: move, asked: next, agreed: agreed)
        return [.start { .task(mayLeave) }]
    }

    private mutating func accept(_ edit: TreeEdit<Route, Screen>) -> [Action] {
        tree = edit.tree
        for entry in edit.removed { entry.scope.hasLeft = true }
        guard let attempt, !asks(attempt.asked, attempt.move) else { return [.emit(edit)] }
        // The question is moot, as when the guard has saved and closed its own screen.
        self.attempt = nil
        return [.emit(edit), .cancel] + pursue(attempt.move, agreed: attempt.agreed)
    }

    private func asks(_ scope: EntryScope, _ move: Move) -> Bool {
        TreeEdit(tree, move).entriesToAsk.contains { $0.scope === scope }
    }
}
