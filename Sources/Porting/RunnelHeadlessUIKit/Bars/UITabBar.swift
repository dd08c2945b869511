/// The bar of a tab bar controller.
open class UITabBar: UIView {
    private weak var owner: UITabBarController?

    convenience init(of owner: UITabBarController) {
        self.init(frame: .zero)
        self.owner = owner
        (isFrameKnown, translatesAutoresizingMaskIntoConstraints) = (false, false)
    }

    open var items: [UITabBarItem]? { checked(owner?.viewControllers?.map(\.shownTabBarItem)) }
    open var selectedItem: UITabBarItem? { checked(owner?.selectedViewController?.shownTabBarItem) }
    @_MainThread open var isTranslucent: Bool = true
    @_MainThread open var barTintColor: UIColor?
    @_MainThread open var unselectedItemTintColor: UIColor?

    override func describe(_ element: inout ScreenElement) {
        guard let owner else { return }
        let pushed = (owner.selectedViewController as? UINavigationController)?.viewControllers.dropFirst() ?? []
        element.kind = "tab bar"
        element.isHidden = element.isHidden || pushed.contains { $0.hidesBottomBarWhenPushed }
        element.children = (owner.viewControllers ?? []).map { tab in
            let item = tab.shownTabBarItem
            var element = item.element(kind: "tab", title: item.title) { owner.userDidSelect(tab) }
            element.show(item.badgeValue)
            if tab === owner.selectedViewController { element.notes = ["selected"] }
            return element
        }
    }
}

extension UIViewController {
    /// The item for this tab. A navigation controller that has none of its own shows its root's.
    fileprivate var shownTabBarItem: UITabBarItem {
        guard let root = (self as? UINavigationController)?.viewControllers.first, tabBarItem.image == nil,
            tabBarItem.title == title
        else { return tabBarItem }
        return root.tabBarItem
    }
}
