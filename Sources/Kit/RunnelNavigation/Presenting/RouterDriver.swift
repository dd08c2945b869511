/// Brings a toolkit's screens into line with a router, one transition at a time. Every adapter is built on it.
///
///     driver = RouterDriver(router) { [weak self] step, done in self?.perform(step, then: done) }
///
/// Changes that are made during a transition or a gesture wait for its end, and then only the newest tree is shown. A
/// button that the adapter draws calls ``Navigator/close()`` and changes nothing itself. What the toolkit does on its
/// own, such as a swipe, the adapter reports here.
///
/// - States: at rest; in a step, until the adapter says that it is done; in a gesture, which may overlap a step.
/// - Owner: the adapter. The driver holds the router.
/// - Threads: the main actor.
@MainActor
public final class RouterDriver<Route: Hashable & Sendable, Screen> {
    /// One of the router's screens.
    public typealias Entry = Router<Route, Screen>.Entry
    /// The screens of a tab or a sheet.
    public typealias Stack = Router<Route, Screen>.Stack

    /// One transition.
    public enum Step {
        /// Replaces every tab. It comes first, and whenever a tab has a new root. No sheet or alert is up.
        case showTabs([Stack], selected: Int)
        /// Shows the tab at an index.
        case selectTab(Int)
        /// Pops a tab's or a sheet's stack to its first few screens, at least one, and pushes others on those.
        case changeStack(Stack.ID, keeping: Int, adding: [Entry])
        /// Presents a sheet over the last. No alert is up.
        case presentSheet(Stack)
        /// Dismisses the last sheet. No alert is up.
        case dismissSheet
        /// Shows an alert over everything. No other is up.
        case showAlert(PresentedAlert)
        /// Hides the alert, if the toolkit has not already done so on a press.
        case hideAlert
    }

    private let router: Router<Route, Screen>
    private let perform: @MainActor (Step, _ done: @escaping @MainActor () -> Void) -> Void
    /// What the toolkit will show when the step in hand is done.
    private var shown: Tree<Route, Screen> = Tree()
    private var subscription: AnyCancellable?

    private var stepCount: Int = 0
    private var isInStep: Bool = false
    private var isInGesture: Bool = false
    private var isAdvancing: Bool = false

    /// Starts to show `router`. `perform` gets the first step before this returns, and calls `done` as each one ends.
    public init(
        _ router: Router<Route, Screen>,
        perform: @escaping @MainActor (Step, _ done: @escaping @MainActor () -> Void) -> Void
    ) {
        self.router = router
        self.perform = perform
        subscription = router.didChange.sink { [weak self] in self?.advance() }
        advance()
    }

    /// Reports that the user has begun a transition, such as a swipe. No step starts until it ends.
    ///
    /// - Parameter entry: The lowest screen that the toolkit is removing, if the user can no longer give up. The router
    ///   closes it at once.
    public func gestureBegan(closing entry: Entry? = nil) {
        isInGesture = true
        guard let entry, shown.contains(entry) else { return }
        let place = entry.scope.place
        // A sheet that a popped screen presented is still up, until a step dismisses it.
        if place.depth == 0 { shown.remove(from: place) } else { shown[place.stack].pop(toCount: place.depth) }
        entry.navigator.close()
    }

    /// Reports the end of the user's transition, whether or not its beginning was reported.
    ///
    /// - Parameter entry: The lowest screen that the toolkit has removed, which for a sheet is its root, or `nil` if the
    ///   user gave up. If it has a guard, it is shown again while that is asked.
    public func gestureEnded(closing entry: Entry?) {
        gestureBegan(closing: entry)
        isInGesture = false
        advance()
    }

    /// Reports that the toolkit has switched to the tab that the user chose.
    public func userSelectedTab(_ index: Int) {
        // A toolkit may also report the switch that a step has just made.
        guard exchange(&shown.selectedTab, with: index) != index else { return }
        // The tab may belong to a set that has since been replaced.
        if ids(of: shown.tabs) == ids(of: router.tabs) { router.selectedTab = index }
    }

    /// Not by a key path, which generic code builds at every use.
    private func ids(of stacks: [Stack]) -> [Stack.ID] {
        stacks.map { $0.id }
    }

    /// A loop, so that steps which end at once do not nest.
    private func advance() {
        guard !exchange(&isAdvancing, with: true) else { return }
        defer { isAdvancing = false }
        while !isInStep, !isInGesture, let step = takeStep(towards: router.shown) {
            isInStep = true
            stepCount += 1
            perform(step) { [weak self, number = stepCount] in
                guard let self, number == stepCount else { return }
                isInStep = false
                advance()
            }
        }
    }

    /// Takes down what is wrong from the top, then builds up from the bottom.
    private func takeStep(towards tree: Tree<Route, Screen>) -> Step? {
        // A screen that only the driver still holds must not be freed during a write.
        let old = shown
        defer { withExtendedLifetime(old) {} }
        let hasRightTabs = ids(of: shown.tabs) == ids(of: tree.tabs)
        let sheetIDs = (shown: ids(of: shown.sheets), wanted: hasRightTabs ? ids(of: tree.sheets) : [])

        // A toolkit presents nothing over an alert, so the alert steps aside while the tabs or the sheets change.
        if let alert = shown.alerts.first,
            alert != tree.alerts.first || !hasRightTabs || sheetIDs.shown != sheetIDs.wanted
        {
            shown.alerts = []
            return .hideAlert
        }
        if !sheetIDs.wanted.starts(with: sheetIDs.shown) {
            shown.sheets.removeLast()
            return .dismissSheet
        }
        if !hasRightTabs {
            (shown.tabs, shown.selectedTab) = (tree.tabs, tree.selectedTab)
            return .showTabs(tree.tabs, selected: tree.selectedTab)
        }
        if let (old, new) = zip(shown.tabs + shown.sheets, tree.tabs + tree.sheets).first(where: { $0 != $1 }) {
            let kept = old.sharedCount(with: new)
            shown[new.root.scope.place.stack] = new
            return .changeStack(new.id, keeping: kept, adding: new.entries(from: kept))
        }
        if shown.selectedTab != tree.selectedTab {
            shown.selectedTab = tree.selectedTab
            return .selectTab(tree.selectedTab)
        }
        if let sheet = tree.sheet(at: shown.sheets.count) {
            shown.sheets.append(sheet)
            return .presentSheet(sheet)
        }
        guard shown.alerts.isEmpty, let alert = tree.alerts.first else { return nil }
        shown.alerts = [alert]
        return .showAlert(alert)
    }
}
