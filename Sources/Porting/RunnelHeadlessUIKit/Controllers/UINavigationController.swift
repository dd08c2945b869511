import RunnelHeadlessFoundation
import RunnelPortRuntime

/// A stack of pages. The stack changes at once, and a transition then brings the top page into view.
open class UINavigationController: UIViewController {
    /// Makes a stack of one page.
    public init(rootViewController: UIViewController) {
        super.init(nibName: nil, bundle: nil)
        pushViewController(rootViewController, animated: false)
    }

    /// Makes an empty stack.
    public override init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
        super.init(nibName: nibNameOrNil, bundle: nibBundleOrNil)
    }

    /// Makes a stack from a storyboard or a nib.
    public required init?(coder aDecoder: NSCoder) { super.init(coder: aDecoder) }

    private var stack: [UIViewController] = []
    /// The page that is in view, or that a transition is bringing.
    private(set) var shown: UIViewController?
    /// The pages that have joined the stack or left it, and are still to get `didMove(toParent:)`.
    private var joining: [UIViewController] = []
    private var leaving: [UIViewController] = []
    private var animatesNextChange: Bool = false
    package private(set) var transition: Transition?

    open weak var delegate: (any UINavigationControllerDelegate)?
    open private(set) lazy var navigationBar: UINavigationBar = UINavigationBar(of: self)
    open var interactivePopGestureRecognizer: UIGestureRecognizer? { checked(isViewLoaded ? edgeSwipe : nil) }
    /// The swipe back from inside a page. It never begins here, because a test swipes from the screen's edge.
    open private(set) lazy var interactiveContentPopGestureRecognizer: UIGestureRecognizer? = UIPanGestureRecognizer()
    private lazy var edgeSwipe: UIGestureRecognizer = UIPanGestureRecognizer()

    open var isNavigationBarHidden: Bool {
        get { checked(navigationBar.isHidden) }
        set { navigationBar.isHidden = checked(newValue) }
    }

    open func setNavigationBarHidden(_ hidden: Bool, animated: Bool) { isNavigationBarHidden = hidden }

    // MARK: The stack

    open var viewControllers: [UIViewController] {
        get { checked(stack) }
        set { setViewControllers(newValue, animated: false) }
    }

    open var topViewController: UIViewController? { checked(stack.last) }
    open var visibleViewController: UIViewController? { checked(presentedViewController ?? topViewController) }
    open override var children: [UIViewController] { stack }

    open override var transitionCoordinator: (any UIViewControllerTransitionCoordinator)? {
        transition?.isAnimated == true ? transition : super.transitionCoordinator
    }

    open func setViewControllers(_ viewControllers: [UIViewController], animated: Bool) {
        change(to: viewControllers, animated: animated)
    }

    open func pushViewController(_ viewController: UIViewController, animated: Bool) {
        change(to: stack + [viewController], animated: animated)
    }

    @discardableResult
    open func popViewController(animated: Bool) -> UIViewController? { pop(keeping: stack.count - 1, animated)?.last }

    @discardableResult
    open func popToRootViewController(animated: Bool) -> [UIViewController]? { pop(keeping: 1, animated) }

    @discardableResult
    open func popToViewController(_ viewController: UIViewController, animated: Bool) -> [UIViewController]? {
        guard let index = stack.firstIndex(of: viewController) else {
            raiseException("Tried to pop to a view controller that doesn't exist.")
        }
        return pop(keeping: index + 1, animated)
    }

    open override func show(_ vc: UIViewController, sender: Any?) {
        if vc is UINavigationController { present(vc, animated: true) } else { pushViewController(vc, animated: true) }
    }

    private func pop(keeping count: Int, _ animated: Bool) -> [UIViewController]? {
        guard count > 0, count < stack.count else { return nil }
        let popped = Array(stack[count...])
        change(to: Array(stack[..<count]), animated: animated)
        return popped
    }

    private func change(to pages: [UIViewController], animated: Bool) {
        checkThread("viewControllers")
        if Set(pages).count < pages.count {
            raiseException("A view controller may be in a stack only once.", name: "NSInvalidArgumentException")
        }
        if pages.contains(where: { $0 is UINavigationController }) {
            raiseException("Pushing a navigation controller is not supported", name: "NSInvalidArgumentException")
        }
        if transition?.hasStarted == true && transition?.isAnimated == true {
            RunnelGap.qualify("the assumption that a change of screen waits for the transition under way")
        }
        setStack(pages)
        animatesNextChange = animated
        showTop()
    }

    private func setStack(_ pages: [UIViewController]) {
        let (old, new) = (Set(stack), Set(pages))
        let (removed, added) = (stack.filter { !new.contains($0) }, pages.filter { !old.contains($0) })
        stack = pages
        leaving = leaving.filter { !new.contains($0) } + removed
        joining = joining.filter(new.contains) + added.filter { $0.parent !== self }
        for page in removed { page.beginLeavingParent() }
        for page in added { addChild(page) }
        if let root = pages.first, added.contains(root), let title = root.title { self.title = title }
    }

    // MARK: Showing the top page

    override var shownChildren: [UIViewController] { shown.map { [$0] } ?? [] }

    override func forget(_ child: UIViewController) { stack.removeAll { $0 === child } }

    override func appearanceWillChange() {
        transition?.finish()
        guard appearance.phase == .disappeared else { return }
        placeTop()
        if let shown { delegate?.navigationController(self, willShow: shown, animated: false) }
    }

    override func appearanceDidChange() {
        guard appearance.phase == .appeared else { return transition?.finish() ?? () }
        if let shown { delegate?.navigationController(self, didShow: shown, animated: false) }
        transition?.start()
    }

    override func layOutChildren() {
        if appearance.phase == .appeared { transition?.start() }
        if appearance.phase == .disappeared { placeTop() }
    }

    override func describe(_ element: inout ScreenElement) {
        element.children =
            element.children.filter { $0.view === navigationBar }
            + element.children.filter { $0.view !== navigationBar }
    }

    private func showTop() {
        guard transition == nil else { return }
        guard shown !== stack.last, appearance.phase != .disappeared else {
            if shown !== stack.last { shown.take()?.viewIfLoaded?.removeFromSuperview() }
            viewIfLoaded?.setNeedsLayout()
            return reportMoves()
        }
        transition = makeTransition(animated: animatesNextChange && viewIfLoaded?.window != nil, restoring: nil)
        view.setNeedsLayout()
        runLater { [weak self] in if self?.appearance.phase == .appeared { self?.transition?.start() } }
    }

    private func placeTop() {
        shown = stack.last
        if navigationBar.superview == nil { view.addSubview(navigationBar) }
        navigationBar.setNeedsLayout()
        if let shown, shown.view.superview !== view { view.fill(with: shown.view, at: 0) }
    }

    private func reportMoves() {
        while !leaving.isEmpty {
            let page = leaving.removeFirst()
            if page.parent === self { page.removeFromParent() }
        }
        for page in stack.dropLast() where page.isMovingToParent { page.appearance.isJoiningParent = false }
        while !joining.isEmpty { joining.removeFirst().didMove(toParent: self) }
    }

    /// - Parameter swiped: The page that a finger drags away, and that comes back if the user gives up.
    private func makeTransition(animated: Bool, restoring swiped: UIViewController?) -> Transition {
        let (from, base) = (shown, stack)
        let begin: (Transition) -> Void = { [weak self] _ in
            guard let self, from !== stack.last else { return }
            let to = stack.last
            to?.loadViewIfNeeded()
            if let from { from.viewIfLoaded?.endEditing(true) }
            from?.beginAppearing(false, animated: animated)
            if appearance.isAppearingOrAppeared { to?.beginAppearing(true, animated: animated) }
            shown = to
            guard let to else { return }
            delegate?.navigationController(self, willShow: to, animated: animated)
            navigationBar.setNeedsLayout()
            view.fill(with: to.view, at: max(view.subviews.count - 1, 0))
            to.view.layoutIfNeeded()
        }
        let end: (Transition) -> Void = { [weak self] ended in
            guard let self else { return }
            let to = shown
            if ended.isCancelled, let swiped {
                if stack == base { setStack(base + [swiped]) }
                swiped.appearance.isLeavingParent = false
                to?.beginAppearing(false, animated: animated)
                to?.view.removeFromSuperview()
                to?.endAppearanceTransition()
                shown = swiped
                navigationBar.setNeedsLayout()
                swiped.beginAppearing(true, animated: animated)
                transition = nil
                swiped.endAppearanceTransition()
            } else if from !== to {
                from?.viewIfLoaded?.removeFromSuperview()
                from?.endAppearanceTransition()
                transition = nil
                reportMoves(of: from)
                to?.endAppearanceTransition()
                if let to { delegate?.navigationController(self, didShow: to, animated: animated) }
            } else {
                transition = nil
            }
            showTop()
        }
        return Transition(
            duration: Transition.pageDuration, animated: animated, isInteractive: swiped != nil, begin: begin, end: end)
    }

    private func reportMoves(of page: UIViewController?) {
        guard let page, let index = leaving.firstIndex(of: page) else { return }
        leaving.remove(at: index).removeFromParent()
    }

    // MARK: What the user does

    /// Begins the user's swipe back, and returns its transition. Returns nil if the swipe is refused.
    ///
    /// Unless the app sets the recogniser's delegate, UIKit refuses the swipe when the back button is hidden or
    /// replaced.
    package func beginSwipe() -> Transition? {
        guard let top = stack.last, edgeSwipe.shouldBegin(), stack.count > 1, transition == nil else { return nil }
        if edgeSwipe.delegate == nil && (isNavigationBarHidden || !top.navigationItem.showsBackButton) { return nil }
        setStack(stack.dropLast())
        transition = makeTransition(animated: true, restoring: top)
        transition?.start()
        return transition
    }
}

/// Is told which page is shown. It is not called for the page that comes back when the user cancels a swipe.
@MainActor @preconcurrency
public protocol UINavigationControllerDelegate: NSObjectProtocol {
    func navigationController(
        _ navigationController: UINavigationController, willShow viewController: UIViewController, animated: Bool)
    func navigationController(
        _ navigationController: UINavigationController, didShow viewController: UIViewController, animated: Bool)
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UINavigationControllerDelegate {
    public func navigationController(_ stack: UINavigationController, willShow page: UIViewController, animated: Bool) {
        optionalMethod(stack, page, animated)
    }
    public func navigationController(_ stack: UINavigationController, didShow page: UIViewController, animated: Bool) {
        optionalMethod(stack, page, animated)
    }
}
