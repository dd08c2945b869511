import RunnelNavigation
import Testing

#if canImport(Darwin)
@testable import RunnelUIKit
#else
@testable import RunnelHeadlessBindings
#endif

/// Plays a navigation controller's part. Each entry is its own page.
@MainActor
@Suite(.timeLimit(.minutes(10)))
final class PageStackTests {
    private typealias Entry = Router<String, Void>.Entry

    private let router = Router<String, Void>(root: "home") { _, _ in }
    private var driver: RouterDriver<String, Void>?
    private lazy var stack = PageStack<String, Void, Entry>(of: router) { [weak self] in self?.driver }
    private var pages: [Entry] = []

    init() {
        driver = RouterDriver(router) { [unowned self] step, done in
            switch step {
            case .showTabs(let tabs, _): show(keeping: 0, adding: tabs[0].entries, then: done)
            case .changeStack(_, let kept, let added): show(keeping: kept, adding: added, then: done)
            default: done()
            }
        }
        endTransitions()
    }

    private func show(keeping kept: Int, adding added: [Entry], then done: @escaping @MainActor () -> Void) {
        pages = stack.change(keeping: kept, adding: added.map { ($0, $0) }, then: done)
        stack.willShow(pages[pages.count - 1])
    }

    private func goBack() {
        pages.removeLast()
        stack.willShow(pages[pages.count - 1])
    }

    private func endTransitions() {
        stack.transitionsEnded(showing: pages)
    }

    private func expectBoth(toShow routes: [String]) {
        #expect(router.routes == routes && pages.map(\.route) == routes)
    }

    @Test(arguments: [true, false])
    func goingBackClosesTheScreenEvenDuringItsPush(duringPush: Bool) {
        router.top.navigator.push("a")
        if !duringPush { endTransitions() }
        goBack()
        endTransitions()
        expectBoth(toShow: ["home"])

        router.top.navigator.push("b")
        expectBoth(toShow: ["home", "b"])
    }

    @Test func aSwipeThatIsGivenUpClosesNothingAndAChangeWaitsForIt() {
        router.top.navigator.push("a")
        endTransitions()
        stack.willShow(pages[0])
        router.top.navigator.push("b")
        #expect(pages.count == 2)
        endTransitions()
        expectBoth(toShow: ["home", "a", "b"])
    }

    @Test func aSwipeBeginsOnlyAtRestAndAboveTheRoot() {
        #expect(!stack.shouldBeginSwipe())
        router.top.navigator.push("a")
        #expect(!stack.shouldBeginSwipe())
        endTransitions()
        #expect(stack.shouldBeginSwipe())
    }

    @Test(arguments: [true, false])
    func theGuardIsAskedWhetherOrNotTheSwipeAsksToBegin(asksToBegin: Bool) async {
        router.top.navigator.push("a")
        endTransitions()
        let (questions, asked) = AsyncStream<Void>.makeStream()
        router.top.navigator.guardLeaving(while: Just(true)) {
            asked.finish()
            return false
        }
        if asksToBegin { #expect(!stack.shouldBeginSwipe()) } else { goBack() }
        endTransitions()
        for await _ in questions {}
        expectBoth(toShow: ["home", "a"])
    }
}
