/// A move, tried on a copy of the tree. It makes no model and ends none, so if a guard refuses, nothing has changed.
@MainActor
struct TreeEdit<Route: Hashable & Sendable, Screen> {
    typealias Entry = Router<Route, Screen>.Entry

    private(set) var tree: Tree<Route, Screen>
    /// Lowest first.
    private(set) var added: [Entry] = []
    /// Topmost first.
    private(set) var removed: [Entry] = []

    private var closedAlerts: [PresentedAlert] = []
    private var reply: (answer: Answer, value: Any)?
    private var needsConsent: (Place) -> Bool = { _ in true }

    init(_ tree: Tree<Route, Screen>, _ move: (inout TreeEdit) -> Void) {
        self.tree = tree
        move(&self)
        removed.sort { $0.scope.place.isAbove($1.scope.place) }
        closeAlerts { [removed] alert in removed.contains { $0.scope === alert.asker } }
    }

    /// The removed entries whose guards have a say, topmost first.
    var entriesToAsk: [Entry] { removed.filter { needsConsent($0.scope.place) } }

    /// Gives the move's answer, dismisses every other, and cancels the work of the removed entries.
    func endWhatLeft() {
        if let reply { reply.answer.give(reply.value) }
        for alert in closedAlerts { alert.answer?.dismissal.cancel() }
        for entry in removed { entry.scope.end() }
    }

    // MARK: Screens

    mutating func open(_ routes: [Route], _ opening: Opening, from scope: EntryScope) {
        guard !scope.hasLeft else { return }
        switch opening {
        case .path:
            setPath(routes, above: scope.place)
        case .push(let allowingRepeat, let answer):
            guard answer?.isWithdrawn != true, allowingRepeat || tree[scope.place.stack].top.route != routes[0] else {
                return
            }
            push(routes[0], on: scope.place.stack).scope.answer = answer
        case .sheet(let answer):
            guard answer?.isWithdrawn != true, tree.sheet(at: scope.place.coveringSheet)?.root.route != routes[0] else {
                return
            }
            present(routes[0], from: scope).scope.answer = answer
        }
    }

    mutating func close(_ scope: EntryScope, with outcome: Outcome? = nil) {
        guard !scope.hasLeft else { return }
        removed += tree.remove(from: scope.place)
        guard let outcome else { return }
        needsConsent = { $0.isAbove(outcome.giver.place) }
        reply = scope.answer.map { ($0, outcome.value) }
    }

    mutating func withdraw(_ answer: Answer) {
        needsConsent = { _ in false }
        closeAlerts { $0.answer === answer }
        if let scope = answer.scope { close(scope) }
    }

    mutating func select(tab: Int) {
        if tree.tabs.indices.contains(tab) { tree.selectedTab = tab }
    }

    mutating func reset(roots: [Route]) {
        needsConsent = { _ in false }
        closeAlerts { _ in true }
        removed += (tree.tabs + tree.sheets).flatMap { $0.entries }
        tree = Tree(roots: roots)
        added += tree.tabs.map { $0.root }
    }

    // MARK: Alerts

    mutating func enqueue(_ alert: PresentedAlert) {
        // A notice has no asker. A question's may have left since it asked.
        if alert.answer == nil || alert.asker?.hasLeft == false { tree.alerts.append(alert) }
    }

    mutating func close(_ alert: PresentedAlert, pressing button: Int?) {
        closeAlerts { $0 === alert }
        if !closedAlerts.isEmpty, let answer = alert.answer, let button { reply = (answer, button) }
    }

    private mutating func closeAlerts(where shouldClose: (PresentedAlert) -> Bool) {
        closedAlerts += tree.alerts.filter(shouldClose)
        tree.alerts.removeAll(where: shouldClose)
    }

    // MARK: Links and restoration

    /// Shows a link's screens from the last that is a tab's root, in that tab, or else above the selected tab's root.
    mutating func go(to destination: Destination<Route>) {
        let roots = tree.tabs.map { $0.root.route }
        let start = destination.path.lastIndex(where: roots.contains)
        let tab = start.flatMap { roots.firstIndex(of: destination.path[$0]) } ?? tree.selectedTab
        setPath(destination.path.dropFirst(start.map { $0 + 1 } ?? 0), above: Place(stack: .tab(tab)))
        (tree.selectedTab, tree.linkedTab) = (tab, tab)
        setSheets(destination.sheets)
    }

    /// Tabs are matched by their roots, since the app may have added or reordered some since it saved.
    mutating func restore(_ saved: SavedNavigation<Route>) {
        var unmatched = Array(tree.tabs.indices)
        for (index, path) in saved.tabs.enumerated() {
            guard let tab = unmatched.first(where: { tree.tabs[$0].root.route == path.first }) else { continue }
            unmatched.removeAll { $0 == tab }
            if tab != tree.linkedTab { setPath(path.dropFirst(), above: Place(stack: .tab(tab))) }
            if index == saved.selectedTab, tree.linkedTab == nil {
                tree.selectedTab = tab
                setSheets(saved.sheets)
            }
        }
    }

    // MARK: Steps

    private mutating func setPath(_ routes: some Collection<Route>, above place: Place) {
        let kept = zip(tree[place.stack].entries(from: place.depth + 1), routes).prefix { $0.route == $1 }.count
        removed += tree.remove(from: Place(stack: place.stack, depth: place.depth + kept + 1))
        for route in routes.dropFirst(kept) { push(route, on: place.stack) }
    }

    private mutating func setSheets(_ sheets: [[Route]]) {
        for (index, routes) in sheets.enumerated() {
            let presenter = tree[index == 0 ? .tab(tree.selectedTab) : .sheet(index - 1)].top
            if tree.sheet(at: index)?.root.route != routes[0] { present(routes[0], from: presenter.scope) }
            setPath(routes.dropFirst(), above: Place(stack: .sheet(index)))
        }
        removed += tree.removeSheets(from: sheets.count)
    }

    @discardableResult
    private mutating func push(_ route: Route, on stack: Place.Stack) -> Entry {
        let entry = Entry(route, at: Place(stack: stack, depth: tree[stack].count), openedBy: tree[stack].top.scope)
        tree[stack].push(entry)
        added.append(entry)
        return entry
    }

    @discardableResult
    private mutating func present(_ route: Route, from presenter: EntryScope) -> Entry {
        let index = presenter.place.coveringSheet
        let entry = Entry(route, at: Place(stack: .sheet(index)), openedBy: presenter)
        removed += tree.removeSheets(from: index)
        tree.sheets.append(Router.Stack(root: entry))
        added.append(entry)
        return entry
    }
}
