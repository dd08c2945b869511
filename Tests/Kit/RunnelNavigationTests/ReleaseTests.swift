import RunnelNavigation
import Testing

/// A route that runs a closure as it is freed.
private final class Probe: Hashable, Sendable {
    private let onFree: @MainActor () -> Void

    init(onFree: @escaping @MainActor () -> Void = {}) {
        self.onFree = onFree
    }

    deinit {
        MainActor.runSoonest(onFree)
    }

    static func == (lhs: Probe, rhs: Probe) -> Bool { lhs === rhs }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// Whatever the router lets go of may use it from its `deinit`.
@MainActor
struct ReleaseTests {
    private let router = Router<Probe, Void>(root: Probe()) { _, _ in }

    @Test func theRouteOfAMoveThatANewerOneReplaces() {
        let root = router.top.navigator
        root.push(Probe())
        router.top.navigator.guardLeaving(while: Just(true)) { false }
        var answers: [Bool] = []
        root.replaceAbove(with: [Probe { answers.append(router.needsConsent(toClose: router.top)) }])
        root.replaceAbove(with: [])
        #expect(answers == [true])
    }

    @Test func whatAReplacedGuardCaptured() {
        router.top.navigator.push(Probe())
        let navigator = router.top.navigator
        var isFreed = false
        do {
            let held = Probe {
                isFreed = true
                navigator.close()
            }
            navigator.guardLeaving(while: Just(true)) { held == held }
        }
        navigator.guardLeaving(while: Just(true)) { false }
        #expect(isFreed && router.routes.count == 2)
    }

    @Test func aScreenThatOnlyTheDriverStillHeld() {
        var finishStep: @MainActor () -> Void = {}
        let driver = RouterDriver(router) { _, done in finishStep = done }
        var isFreed = false
        finishStep()
        router.top.navigator.push(
            Probe { [weak driver] in
                isFreed = true
                driver?.userSelectedTab(0)
            })
        router.reset(root: Probe())
        finishStep()
        withExtendedLifetime(driver) { #expect(isFreed) }
    }
}
