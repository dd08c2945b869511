#if canImport(UIKit)
import RunnelNavigation
import UIKit

extension Router {
    /// Makes a view controller that shows the router, and holds it.
    ///
    /// Each stack is a navigation controller, and several tabs are a tab bar controller, whose items are those of the
    /// roots. The back button and the swipes go through the router, so guards hear of them.
    ///
    /// - Parameter content: Makes a screen's view controller, once for each time that it is opened.
    /// - Returns: A new view controller, to make a window's root or a child of another.
    public func viewController(content: @escaping @MainActor (Screen) -> UIViewController) -> UIViewController {
        RouterController(self, content: content)
    }
}

/// Performs a driver's steps with UIKit's containers.
private final class RouterController<Route: Hashable & Sendable, Screen>: UIViewController, UITabBarControllerDelegate {
    typealias Driver = RouterDriver<Route, Screen>
    typealias Pages = StackController<Route, Screen>

    private let router: Router<Route, Screen>
    private let content: @MainActor (Screen) -> UIViewController
    private var driver: Driver?
    private var tabs: [Pages] = []
    private var sheets: [Pages] = []
    private var container: UIViewController?
    private weak var tabBar: UITabBarController?
    private weak var alert: UIAlertController?
    /// Counts the steps that show or hide an alert.
    private var alertSteps: Int = 0
    private var whenAppeared: (@MainActor () -> Void)?

    init(_ router: Router<Route, Screen>, content: @escaping @MainActor (Screen) -> UIViewController) {
        self.router = router
        self.content = content
        super.init(nibName: nil, bundle: nil)
    }

    @available(*, unavailable)
    required init?(coder: NSCoder) { nil }

    override var childForStatusBarStyle: UIViewController? { container }

    override func viewDidLoad() {
        super.viewDidLoad()
        driver = Driver(router) { [weak self] step, done in self?.perform(step, then: done) }
    }

    override func viewWillLayoutSubviews() {
        super.viewWillLayoutSubviews()
        container?.view.frame = view.bounds
    }

    override func viewDidAppear(_ animated: Bool) {
        super.viewDidAppear(animated)
        whenAppeared.take()?()
    }

    func tabBarController(_ tabBarController: UITabBarController, didSelect viewController: UIViewController) {
        if let index = tabs.firstIndex(where: { $0.controller === viewController }) { driver?.userSelectedTab(index) }
    }

    private func perform(_ step: Driver.Step, then done: @escaping @MainActor () -> Void) {
        switch step {
        case .showTabs(let stacks, let selected):
            let controllers = stacks.map { _ in UINavigationController() }
            tabs = zip(stacks, controllers).map(makePages)
            contain(tabs.count == 1 ? controllers[0] : makeTabBar(of: controllers, selected: selected))
            done()
        case .selectTab(let index):
            tabBar?.selectedIndex = index
            done()
        case .changeStack(let id, let kept, let added):
            (tabs + sheets).first { $0.root.id == id }?.change(keeping: kept, adding: added, then: done) ?? done()
        case .presentSheet(let stack):
            let controller = SheetNavigationController()
            let pages = makePages(stack, in: controller)
            controller.presentationController?.delegate = pages
            controller.presence = .onMainActor { [weak self, root = stack.root] in self?.sheetDidGo(root) }
            sheets.append(pages)
            presentOnTop(controller, then: done)
        case .dismissSheet:
            takeDown(sheets.removeLast().controller, then: done)
        case .showAlert(let data):
            alertSteps += 1
            // If the alert is freed before any step has hidden it, the app has dismissed it itself, and the router must
            // be told.
            let whenFreed = AnyCancellable.onMainActor { [weak self, alertSteps] in
                DispatchQueue.main.async { if self?.alertSteps == alertSteps { data.dismiss() } }
            }
            let controller = UIAlertController(data, keeping: whenFreed)
            alert = controller
            presentOnTop(controller, then: done)
        case .hideAlert:
            alertSteps += 1
            takeDown(alert.take(), then: done)
        }
    }

    private func makePages(_ stack: Driver.Stack, in controller: UINavigationController) -> Pages {
        Pages(stack, of: router, in: controller, content: content) { [weak self] in self?.driver }
    }

    /// If it is still listed, no step dismissed it: the user swiped it away, or a screen called `dismiss`.
    private func sheetDidGo(_ root: Driver.Entry) {
        guard let index = sheets.firstIndex(where: { $0.root == root }) else { return }
        sheets.removeSubrange(index...)
        driver?.gestureBegan(closing: root)
        DispatchQueue.main.async { self.driver?.gestureEnded(closing: nil) }
    }

    private func makeTabBar(of controllers: [UIViewController], selected: Int) -> UITabBarController {
        let tabBar = UITabBarController()
        tabBar.viewControllers = controllers
        tabBar.selectedIndex = selected
        tabBar.delegate = self
        self.tabBar = tabBar
        return tabBar
    }

    private func contain(_ child: UIViewController) {
        container?.willMove(toParent: nil)
        container?.view.removeFromSuperview()
        container?.removeFromParent()
        container = child
        addChild(child)
        view.addSubview(child.view)
        child.didMove(toParent: self)
    }

    /// UIKit drops a presentation, and its completion, if the presenter is in no window, presenting or in transition.
    private func presentOnTop(_ controller: UIViewController, then done: @escaping @MainActor () -> Void) {
        var presenter: UIViewController = self
        while let presented = presenter.presentedViewController { presenter = presented }
        guard presenter.view.window != nil else {
            whenAppeared = { [weak self] in self?.presentOnTop(controller, then: done) }
            return
        }
        guard presenter.transitionCoordinator == nil else {
            // Not one of ours: the app may be dismissing a picker of its own.
            return presenter.afterTransition { [weak self] _ in
                DispatchQueue.main.async { self?.presentOnTop(controller, then: done) }
            }
        }
        presenter.present(controller, animated: true) { done() }
    }

    /// An alert dismisses itself when a button is pressed, so it may be going, or gone.
    private func takeDown(_ controller: UIViewController?, then done: @escaping @MainActor () -> Void) {
        guard let controller, let presenter = controller.presentingViewController else { return done() }
        guard !controller.isBeingDismissed else { return controller.afterTransition { _ in done() } }
        presenter.dismiss(animated: true) { done() }
    }
}

extension UIAlertController {
    /// UIKit allows no subclass of an alert, and does not report its dismissal. So the buttons hold `token`, which is
    /// freed with the alert.
    fileprivate convenience init(_ alert: PresentedAlert, keeping token: AnyCancellable) {
        self.init(title: alert.title, message: alert.message, preferredStyle: .alert)
        for (index, button) in alert.buttons.enumerated() {
            let style: UIAlertAction.Style =
                switch button.role {
                case .normal: .default
                case .destructive: .destructive
                case .cancel: .cancel
                }
            addAction(
                UIAlertAction(title: button.title, style: style) { _ in
                    withExtendedLifetime(token) { alert.press(at: index) }
                })
        }
    }
}
#endif
