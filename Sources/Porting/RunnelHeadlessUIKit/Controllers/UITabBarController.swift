import RunnelHeadlessFoundation
import RunnelPortRuntime

/// Shows one of several controllers. It has no More tab, however many there are.
open class UITabBarController: UIViewController {
    private var tabs: [UIViewController]?
    private var selected: UIViewController?
    private var shown: UIViewController?

    open weak var delegate: (any UITabBarControllerDelegate)?
    open private(set) lazy var tabBar: UITabBar = UITabBar(of: self)

    open var viewControllers: [UIViewController]? {
        get { checked(tabs) }
        set { setViewControllers(newValue, animated: false) }
    }

    open var selectedViewController: UIViewController? {
        get { checked(selected) }
        set {
            checkThread()
            guard let newValue, tabs?.contains(newValue) == true else {
                raiseException("Only a tab's view controller can be selected.", name: "NSInvalidArgumentException")
            }
            selected = newValue
            showSelected()
        }
    }

    /// An index that has no tab is ignored.
    open var selectedIndex: Int {
        get { checked(selected.flatMap { tabs?.firstIndex(of: $0) } ?? NSNotFound) }
        set { if let tabs, tabs.indices.contains(newValue) { selectedViewController = tabs[newValue] } }
    }

    /// The selection stays with its controller, or else at its index, or else goes to the first.
    open func setViewControllers(_ viewControllers: [UIViewController]?, animated: Bool) {
        checkThread()
        let (old, new, index) = (tabs ?? [], viewControllers ?? [], selectedIndex)
        let (removed, added) = (old.filter { !new.contains($0) }, new.filter { !old.contains($0) })
        tabs = viewControllers
        for tab in removed { tab.beginLeavingParent() }
        for tab in added { addChild(tab) }
        selected = new.first { $0 === selected } ?? (new.indices.contains(index) ? new[index] : new.first)
        showSelected()
        for tab in removed { tab.removeFromParent() }
        for tab in added { tab.didMove(toParent: self) }
    }

    override var shownChildren: [UIViewController] { shown.map { [$0] } ?? [] }

    override func appearanceWillChange() { placeSelected() }
    override func layOutChildren() { placeSelected() }

    /// A second tap on a tab pops its stack to the root.
    func userDidSelect(_ tab: UIViewController) {
        if let tabs, tabs.count > 5, tabs[4...].contains(tab) {
            RunnelGap.qualify("a tab was tapped that a phone lists under More")
        }
        guard delegate?.tabBarController(self, shouldSelect: tab) != false else { return }
        if tab === selected { (tab as? UINavigationController)?.popToRootViewController(animated: true) }
        selectedViewController = tab
        delegate?.tabBarController(self, didSelect: tab)
    }

    private func showSelected() {
        if appearance.phase == .disappeared && shown == nil { viewIfLoaded?.setNeedsLayout() } else { placeSelected() }
    }

    private func placeSelected() {
        if tabBar.superview == nil { view.addSubview(tabBar) }
        guard shown !== selected else { return }
        let (old, new) = (shown, selected)
        shown = new
        if appearance.isAppearingOrAppeared { new?.beginAppearing(true, animated: false) }
        old?.beginAppearing(false, animated: false)
        old?.viewIfLoaded?.removeFromSuperview()
        if let new { view.fill(with: new.view, at: 0) }
        old?.endAppearanceTransition()
        guard appearance.phase == .appeared else { return }
        new?.view.layoutIfNeeded()
        new?.endAppearanceTransition()
    }
}

/// Hears of taps on tabs, and may refuse them. It hears nothing of a selection from code.
@MainActor @preconcurrency
public protocol UITabBarControllerDelegate: NSObjectProtocol {
    func tabBarController(_ tabBarController: UITabBarController, shouldSelect viewController: UIViewController) -> Bool
    func tabBarController(_ tabBarController: UITabBarController, didSelect viewController: UIViewController)
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UITabBarControllerDelegate {
    public func tabBarController(_ tabs: UITabBarController, shouldSelect tab: UIViewController) -> Bool {
        optionalMethod(tabs, tab) ?? true
    }
    public func tabBarController(_ tabs: UITabBarController, didSelect tab: UIViewController) {
        optionalMethod(tabs, tab)
    }
}
