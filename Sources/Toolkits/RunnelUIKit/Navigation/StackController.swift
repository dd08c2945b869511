#if canImport(UIKit)
import RunnelNavigation
import UIKit

/// Fills one navigation controller, and reports what the user does to it: going back, and swiping it away as a sheet.
@MainActor
final class StackController<Route: Hashable & Sendable, Screen>: NSObject, UINavigationControllerDelegate,
    UIGestureRecognizerDelegate, UIAdaptivePresentationControllerDelegate
{
    typealias Entry = Router<Route, Screen>.Entry

    let root: Entry
    /// It is held weakly, so that a sheet's navigation controller is freed when the sheet is dismissed.
    private(set) weak var controller: UINavigationController?

    private let router: Router<Route, Screen>
    private let content: @MainActor (Screen) -> UIViewController
    private let driver: @MainActor () -> RouterDriver<Route, Screen>?
    private let pages: PageStack<Route, Screen, UIViewController>

    init(
        _ stack: Router<Route, Screen>.Stack, of router: Router<Route, Screen>, in controller: UINavigationController,
        content: @escaping @MainActor (Screen) -> UIViewController,
        driver: @escaping @MainActor () -> RouterDriver<Route, Screen>?
    ) {
        root = stack.root
        pages = PageStack(of: router, driver: driver)
        self.controller = controller
        self.router = router
        self.content = content
        self.driver = driver
        super.init()
        change(keeping: 0, adding: stack.entries, then: nil)
        controller.delegate = self
        controller.loadViewIfNeeded()
        controller.interactivePopGestureRecognizer?.delegate = self
        if #available(iOS 26, *) { controller.interactiveContentPopGestureRecognizer?.delegate = self }
    }

    func change(keeping kept: Int, adding entries: [Entry], then done: (@MainActor () -> Void)?) {
        let added = entries.map { ($0, content($0.screen)) }
        for (entry, page) in added where entry != root {
            page.navigationItem.backAction = UIAction { [navigator = entry.navigator] _ in navigator.close() }
        }
        let all = pages.change(keeping: kept, adding: added, then: done)
        controller?.setViewControllers(all, animated: controller?.viewIfLoaded?.window != nil)
        reportWhenAtRest()
    }

    /// Reports the pages that are left, on the turn after the last transition ends. By then UIKit has put back the page
    /// of a cancelled swipe.
    private func reportWhenAtRest() {
        guard let controller else { return pages.transitionsEnded(showing: []) }
        controller.afterTransition { [self] _ in
            DispatchQueue.main.async { [self] in
                guard controller.transitionCoordinator == nil else { return reportWhenAtRest() }
                pages.transitionsEnded(showing: controller.viewControllers)
            }
        }
    }

    // MARK: Going back

    func gestureRecognizerShouldBegin(_ gestureRecognizer: UIGestureRecognizer) -> Bool {
        pages.shouldBeginSwipe()
    }

    func navigationController(
        _ navigationController: UINavigationController, willShow viewController: UIViewController, animated: Bool
    ) {
        pages.willShow(viewController)
        reportWhenAtRest()
    }

    // MARK: Swiping a sheet away

    func presentationControllerShouldDismiss(_ presentationController: UIPresentationController) -> Bool {
        !router.needsConsent(toClose: root)
    }

    func presentationControllerDidAttemptToDismiss(_ presentationController: UIPresentationController) {
        root.navigator.close()
    }

    func presentationControllerWillDismiss(_ presentationController: UIPresentationController) {
        driver()?.gestureBegan()
        controller?.afterTransition { [driver] isCancelled in
            if isCancelled { driver()?.gestureEnded(closing: nil) }
        }
    }
}

/// Reports every dismissal of a sheet, whereas a presentation's delegate is told only of a swipe.
///
/// A sheet under a full-screen controller has already disappeared, and gets no call when it is dismissed. Its
/// `presence` is cancelled when it is freed.
final class SheetNavigationController: UINavigationController {
    /// It is cancelled when the sheet has gone.
    var presence: AnyCancellable?

    override func viewDidDisappear(_ animated: Bool) {
        super.viewDidDisappear(animated)
        if isBeingDismissed { presence?.cancel() }
    }
}

extension UIViewController {
    /// Calls `action` when the transition under way has ended, or now if there is none.
    func afterTransition(_ action: @escaping @MainActor (_ isCancelled: Bool) -> Void) {
        guard let transitionCoordinator else { return action(false) }
        _ = transitionCoordinator.animate(alongsideTransition: nil) { action($0.isCancelled) }
    }
}
#endif
