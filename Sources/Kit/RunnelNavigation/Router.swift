import Foundation

#if canImport(Observation)
import Observation
#endif

/// Where the user is in an app: a stack of screens for each tab, the sheets over them, and an alert.
///
///     let router = Router<Route, Screen>(root: .projects) { route, navigator in
///         switch route {
///         case .projects: .projects(ProjectsModel(navigator))
///         case .issue(let id): .issue(IssueModel(id, navigator))
///         }
///     }
///
/// A `Route` names a screen, as a value. A `Screen` is what the router keeps for it, usually an enum of view models.
/// Each model moves about through its own ``Navigator``. The router needs no toolkit: an adapter shows it.
///
/// Any call is safe from any callback. One made while the router is making a screen or telling of a change takes
/// effect afterwards, in order.
@MainActor
public final class Router<Route: Hashable & Sendable, Screen>: ObservableObject {
    typealias Machine = RouterMachine<Route, Screen>

    /// Emits before any property changes.
    public nonisolated(unsafe) let objectWillChange: ObservableObjectPublisher = ObservableObjectPublisher()

    /// Each tab's stack. An app without tabs has one.
    @DidSetPublished public private(set) var tabs: [Stack]
    /// The sheets, each over the one before. They cover the tabs, and each is a stack of its own.
    @DidSetPublished public private(set) var sheets: [Stack] = []
    /// The alert to show, if any. Others may be waiting behind it.
    @DidSetPublished public private(set) var alert: PresentedAlert? = nil

    /// The index of the tab that shows. An index that no tab has is ignored.
    public var selectedTab: Int {
        get { shownTab.value }
        set { move { $0.select(tab: newValue) } }
    }

    /// Whether links and restoration apply at once. While it is `false`, as during launch or login, the newest of each
    /// waits.
    public var isReady: Bool {
        get { shownReadiness.value }
        set { runner.send { $0.setReady(newValue) } }
    }

    /// The screen that the user sees: the top of the last sheet, or else of the selected tab.
    public var top: Entry { (sheets.last ?? tabs[selectedTab]).top }
    /// The routes of the selected tab, from its root.
    public var routes: [Route] { tabs[selectedTab].routes }

    let runner: StateRunner<Machine>
    /// Emits when the properties show a new tree.
    let didChange: PassthroughSubject<Void, Never> = PassthroughSubject()
    /// Copies of the machine's tree and restoration, since the machine cannot be read from a `deinit` that one of its
    /// transitions causes.
    private(set) var shown: Tree<Route, Screen>
    let waitingRestoration: DidSetPublished<SavedNavigation<Route>?> = DidSetPublished(wrappedValue: nil)

    private let links: DeepLinks<Route>
    private let makeScreen: @MainActor (Route, Navigator<Route>) -> Screen
    private let shownTab: DidSetPublished<Int> = DidSetPublished(wrappedValue: 0)
    private let shownReadiness: DidSetPublished<Bool>
    /// Published so that a view which asks ``needsConsent(toClose:)`` is drawn again.
    private let guardedScreens: DidSetPublished<Set<EntryScope.ID>> = DidSetPublished(wrappedValue: [])
    private var edits: AnyCancellable?

    /// Makes a router with one stack.
    public convenience init(
        root: Route, links: DeepLinks<Route> = DeepLinks([], []), isReady: Bool = true,
        screen: @escaping @MainActor (Route, Navigator<Route>) -> Screen
    ) {
        self.init(tabs: [root], links: links, isReady: isReady, screen: screen)
    }

    /// Makes a router with a stack for each tab.
    ///
    /// - Parameters:
    ///   - roots: Each tab's first screen. There must be at least one.
    ///   - links: The URLs that ``open(_:)-(URL)`` understands.
    ///   - isReady: Whether links and restoration apply from the start.
    ///   - screen: Makes the view model for a route, each time the route is opened.
    public init(
        tabs roots: [Route], links: DeepLinks<Route> = DeepLinks([], []), isReady: Bool = true,
        screen: @escaping @MainActor (Route, Navigator<Route>) -> Screen
    ) {
        let tree = Tree<Route, Screen>(roots: roots)
        let acceptedEdits = PassthroughSubject<TreeEdit<Route, Screen>, Never>()
        self.links = links
        makeScreen = screen
        shown = tree
        _tabs = DidSetPublished(wrappedValue: tree.tabs)
        shownReadiness = DidSetPublished(wrappedValue: isReady)
        runner = StateRunner(Machine(tree, isReady: isReady), willChange: objectWillChange, onEvent: acceptedEdits.send)
        runner.publish({ $0.shown.tabs }, as: _tabs)
        runner.publish({ $0.shown.selectedTab }, as: shownTab)
        runner.publish({ $0.shown.sheets }, as: _sheets)
        runner.publish({ $0.shown.alerts.first }, as: _alert)
        runner.publish({ $0.isReady }, as: shownReadiness)
        runner.publish({ $0.guardedScreens }, as: guardedScreens)
        runner.publish({ $0.waitingRestoration }, as: waitingRestoration)
        edits = acceptedEdits.sink { [weak self] in self?.show($0) }

        tree.top.scope.isOnTop.send(true)
        runner.holdingCallbacks { for tab in tree.tabs { load(tab.root) } }
    }

    /// Closes the top screen, as a back button does, once its guard agrees. A tab's root stays.
    public func back() {
        runner.send { $0.back() }
    }

    /// Starts again with one screen, as at login or logout. Every screen and alert goes, and no guard is asked.
    public func reset(root: Route) {
        reset(tabs: [root])
    }

    /// Starts again with these tabs. Every screen and alert goes, and no guard is asked.
    public func reset(tabs roots: [Route]) {
        runner.send { $0.reset(roots: roots) }
    }

    /// Goes to a link's screen, with the screens of its shorter paths behind it, and closes the sheets that it does
    /// not name. If a guard refuses, nothing changes.
    ///
    /// - Throws: A ``LinkError``, at once, even if the link would have waited for ``isReady``.
    public func open(_ url: URL) throws(LinkError) {
        try open(url.absoluteString)
    }

    /// Opens a link that is still text, as when it was typed or pasted.
    public func open(_ link: String) throws(LinkError) {
        let destination = try links.destination(of: link)
        runner.send { $0.open(destination) }
    }

    /// Whether closing `entry` would ask a guard first: its own, or that of a screen above it.
    ///
    /// An adapter refuses a swipe if so.
    public func needsConsent(toClose entry: Entry) -> Bool {
        let guarded = guardedScreens.value
        return shown.contains(entry) && !TreeEdit(shown) { $0.close(entry.scope) }.guards(among: guarded).isEmpty
    }

    func move(
        from source: EntryScope? = nil, result: AwaitedResult? = nil,
        _ change: @escaping @MainActor (inout TreeEdit<Route, Screen>) -> Void
    ) {
        runner.send { $0.make(Machine.Move(source: source, result: result, change: change)) }
    }

    /// Runs outside any transition, so that a model finds the state types that it uses up to date in its `init`.
    private func show(_ edit: TreeEdit<Route, Screen>) {
        let covered = shown.top.scope
        edit.added.forEach(load)
        shown = edit.tree
        runner.send { $0.show(edit.tree) }
        if covered !== edit.tree.top.scope {
            covered.isOnTop.send(false)
            edit.tree.top.scope.isOnTop.send(true)
        }
        if let (result, value) = edit.reply { result.give(value) }
        for result in edit.endedResults { result.dismissal.cancel() }
        for entry in edit.removed { entry.scope.end() }
        didChange.send()
    }

    private func load(_ entry: Entry) {
        let navigator = Navigator<Route>(router: self, scope: entry.scope) {
            [weak self] routes, opening, scope, result in
            self?.move(from: scope, result: result) { $0.open(routes, opening, from: scope, result: result) }
        }
        entry.contents = (makeScreen(entry.route, navigator), navigator)
    }
}

#if canImport(Observation)
@available(iOS 17, macOS 14, tvOS 17, watchOS 10, *)
extension Router: Observable {}
#endif
