import RunnelHeadlessFoundation

extension UIViewController {
    /// The nearest controller that takes an unwind action: among this one's children, then itself, its siblings and its
    /// parent, and so on outwards.
    func unwindDestination(for action: Selector, sender: Any?) -> UIViewController? {
        func search(_ controller: UIViewController, skipping skipped: UIViewController?) -> UIViewController? {
            let children = (controller as? UINavigationController)?.viewControllers.reversed() ?? controller.children
            for child in children where child !== skipped {
                if let found = search(child, skipping: nil) { return found }
            }
            return controller.canPerformUnwindSegueAction(action, from: self, sender: sender) ? controller : nil
        }
        if let found = search(self, skipping: nil) { return found }
        var current = self
        while let outer = current.parent ?? current.presentingViewController {
            if let found = search(outer, skipping: current) { return found }
            current = outer
        }
        return nil
    }

    /// Brings this controller to the front, by popping stacks, selecting tabs and dismissing what covers it.
    func unwind(animated: Bool) {
        let isCovered = presentedViewController != nil
        for page in selfAndParents {
            if let stack = page.parent as? UINavigationController {
                _ = stack.popToViewController(page, animated: animated && !isCovered)
            } else if let tabs = page.parent as? UITabBarController {
                tabs.selectedViewController = page
            }
        }
        if isCovered { dismiss(animated: animated) }
    }
}
