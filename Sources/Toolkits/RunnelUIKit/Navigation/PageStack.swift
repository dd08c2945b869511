import RunnelNavigation

/// Makes every decision for a navigation controller, whose view controllers are the pages. It imports no UIKit.
///
/// Transitions can overlap, as when the user goes back during a push. So this does not track each transition. When the
/// last has ended, it compares its pages with those that the navigation controller still has.
@MainActor
final class PageStack<Route: Hashable & Sendable, Screen, Page: AnyObject> {
    typealias Entry = Router<Route, Screen>.Entry

    private let router: Router<Route, Screen>
    private let driver: @MainActor () -> RouterDriver<Route, Screen>?
    private var pages: [(entry: Entry, page: Page)] = []
    private var finishStep: (@MainActor () -> Void)?
    private var isGoingBack: Bool = false

    init(of router: Router<Route, Screen>, driver: @escaping @MainActor () -> RouterDriver<Route, Screen>?) {
        self.router = router
        self.driver = driver
    }

    /// Begins a step, and returns the pages to show.
    func change(keeping kept: Int, adding added: [(Entry, Page)], then done: (@MainActor () -> Void)?) -> [Page] {
        pages = pages[..<kept] + added
        finishStep = done
        return pages.map { $0.page }
    }

    /// A swipe away from a guarded screen does not begin, and asks the guard instead.
    func shouldBeginSwipe() -> Bool {
        guard finishStep == nil, pages.count > 1, let top = pages.last?.entry else { return false }
        guard router.needsConsent(toClose: top) else { return true }
        top.navigator.close()
        return false
    }

    /// Tells the driver when the user is going back to an earlier page. A swipe, the back button's menu and a second
    /// tap on a tab all pop without calling the page's `backAction`.
    func willShow(_ page: Page) {
        guard pages.dropLast().contains(where: { $0.page === page }) else { return }
        isGoingBack = true
        driver()?.gestureBegan()
    }

    func transitionsEnded(showing shown: [Page]) {
        let shown = Set(shown.map(ObjectIdentifier.init))
        let kept = 1 + pages.dropFirst().prefix { shown.contains(ObjectIdentifier($0.page)) }.count
        let (closed, finishStep) = (pages.dropFirst(kept).first?.entry, finishStep.take())
        pages = Array(pages.prefix(kept))
        if exchange(&isGoingBack, with: false) || closed != nil { driver()?.gestureEnded(closing: closed) }
        finishStep?()
    }
}
