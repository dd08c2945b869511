import RunnelNavigation

/// What SwiftUI has been told to show. It follows the router one step at a time, because SwiftUI loses a sheet or an
/// alert that is asked for while another is going. It imports no SwiftUI, and so is tested on Linux.
///
/// SwiftUI's reports may come in any order, late, twice or never. So each report names the presentation that it is
/// about, and a step waits for a report no longer than ``timeout``.
@MainActor
final class ShownScreens<Route: Hashable & Sendable, Screen>: ObservableObject {
    typealias Driver = RouterDriver<Route, Screen>
    typealias Sheet = Presentation<Driver.Entry>
    typealias Alert = Presentation<PresentedAlert>

    /// How long a step waits for SwiftUI to report that a sheet has appeared or gone, before the next step goes ahead. A
    /// sheet that has not appeared by then stays open in the router.
    static var timeout: AnyScheduler.Stride { .seconds(2) }

    let router: Router<Route, Screen>
    /// The root of each.
    @Published private(set) var tabs: [Driver.Entry] = []
    @Published private(set) var sheets: [Sheet] = []
    /// What is above each root.
    @Published private(set) var paths: [Driver.Entry.ID: [Driver.Entry]] = [:]
    @Published private(set) var selectedTab: Int = 0
    /// The newest alert. It stays here after it has been hidden, in the phase `leaving`.
    @Published private(set) var alert: Alert?

    /// How many sheets are under the alert. A sheet that has not appeared cannot present an alert, so it does not
    /// count.
    var alertLevel: Int { sheets.prefix { $0.phase == .shown }.count }

    private let scheduler: AnyScheduler
    private var driver: Driver?
    private var presentationCount: Int = 0
    private var finishStep: (@MainActor () -> Void)?

    /// `scheduler` must run its work on the main actor.
    init(_ router: Router<Route, Screen>, scheduler: AnyScheduler = .main) {
        self.router = router
        self.scheduler = scheduler
        driver = Driver(router) { [weak self] step, done in self?.perform(step, then: done) }
    }

    // MARK: What SwiftUI reports

    func sheetDidAppear(_ id: Sheet.ID) {
        moveSheet(id, from: [.arriving, .late], to: .shown)
    }

    /// The binding was set to `nil`. The sheet keeps its screens while it slides away.
    func sheetWillDisappear(_ id: Sheet.ID) {
        guard let sheet = sheets.first(where: { $0.id == id && $0.isPresented }) else { return }
        moveSheet(id, from: [sheet.phase], to: .leaving)
        driver?.gestureBegan(closing: sheet.content)
    }

    func sheetDidDisappear(_ id: Sheet.ID) {
        sheetWillDisappear(id)
        guard let index = sheets.firstIndex(where: { $0.id == id }) else { return }
        for sheet in sheets[index...] { paths[sheet.content.id] = nil }
        sheets = Array(sheets[..<index])
        resumeWhenAtRest()
    }

    func userSelectedTab(_ index: Int) {
        selectedTab = index
        driver?.userSelectedTab(index)
    }

    func userSet(_ path: [Driver.Entry], above root: Driver.Entry) {
        guard let closed = paths[root.id]?.dropFirst(path.count).first else { return }
        paths[root.id]?.removeSubrange(path.count...)
        driver?.gestureBegan(closing: closed)
        resumeWhenAtRest()
    }

    /// Dismisses the router's alert if the user pressed a Cancel button that SwiftUI added. It waits a turn so that a
    /// press of one of the alert's own buttons comes first, and then this does nothing.
    func alertWillDisappear(_ id: Alert.ID) {
        guard let alert, alert.id == id, alert.isPresented else { return }
        later { _ in alert.content.dismiss() }
    }

    // MARK: Steps

    private func perform(_ step: Driver.Step, then done: @escaping @MainActor () -> Void) {
        switch step {
        case .showTabs(let stacks, let selected):
            paths = [:]
            tabs = stacks.map(add)
            selectedTab = selected
        case .selectTab(let index):
            selectedTab = index
        case .changeStack(let id, let kept, let added):
            paths[id]?.replaceSubrange((kept - 1)..., with: added)
        case .presentSheet(let stack):
            let sheet = present(add(stack))
            sheets.append(sheet)
            later(by: Self.timeout) { $0.moveSheet(sheet.id, from: [.arriving], to: .late) }
            finishStep = done
            return
        case .dismissSheet:
            if let sheet = sheets.last { moveSheet(sheet.id, from: [sheet.phase], to: .leaving) }
            finishStep = done
            return
        case .showAlert(let data):
            alert = present(data)
        case .hideAlert:
            // SwiftUI does not report when an alert has gone, so the step ends on the next turn.
            alert?.phase = .leaving
            resumeWhenAtRest()
            finishStep = done
            return
        }
        done()
    }

    private func add(_ stack: Driver.Stack) -> Driver.Entry {
        paths[stack.id] = Array(stack.entries.dropFirst())
        return stack.root
    }

    private func present<Content>(_ content: Content) -> Presentation<Content> {
        presentationCount += 1
        return Presentation(id: presentationCount, content: content)
    }

    private func moveSheet(_ id: Sheet.ID, from phases: [Sheet.Phase], to phase: Sheet.Phase) {
        guard let index = sheets.firstIndex(where: { $0.id == id && phases.contains($0.phase) }) else { return }
        sheets[index].phase = phase
        if phase == .leaving { later(by: Self.timeout) { $0.sheetDidDisappear(id) } } else { resumeWhenAtRest() }
    }

    /// Lets the driver continue once no sheet is arriving or leaving. It waits a turn, so that SwiftUI sees each change
    /// before the next, even one that a guard is about to undo.
    private func resumeWhenAtRest() {
        later { shown in
            guard shown.sheets.allSatisfy({ $0.phase == .shown || $0.phase == .late }) else { return }
            let finishStep = shown.finishStep.take()
            shown.driver?.gestureEnded(closing: nil)
            finishStep?()
        }
    }

    private func later(by delay: AnyScheduler.Stride = 0, _ action: @escaping @MainActor (ShownScreens) -> Void) {
        scheduler.schedule(after: scheduler.now.advanced(by: delay)) { [weak self] in self.map(action) }
    }
}
