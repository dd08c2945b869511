extension NibLoader {
    func decode(_ controller: UIViewController, from reader: InterfaceReader) {
        self.controller = controller
        controller.scene = Scene(loader: self, element: reader.element)
        if let item = reader.object("navigationItem") { controller.storedNavigationItem = make(item) }
        if let item = reader.object("tabBarItem") { controller.tabBarItem = make(item) as UITabBarItem }
        if let title: String = reader.value("title") {
            // Setting `title` overwrites the titles of the navigation and tab bar items, which must keep theirs.
            let own = (controller.navigationItem.title, controller.tabBarItem.title)
            controller.title = title
            (controller.navigationItem.title, controller.tabBarItem.title) = (own.0 ?? title, own.1 ?? title)
        }
        let set = reader.setter(for: controller)
        set(\.nibName, "nibName")
        set(\.modalPresentationStyle, "modalPresentationStyle")
        set(\.modalTransitionStyle, "modalTransitionStyle")
        set(\.definesPresentationContext, "definesPresentationContext")
        set(\.hidesBottomBarWhenPushed, "hidesBottomBarWhenPushed")
        // These are read when the view is loaded.
        _ = (reader.object("view"), reader.list("layoutGuides"))
        // No toolbar is shown, but the outlets to its items are set.
        let toolbarItems: [UIBarButtonItem] = reader.list("toolbarItems").map { make($0) }
        controller.interfaceObjects += toolbarItems
        if !toolbarItems.isEmpty { let _: Void? = reader.unknown("toolbar") }

        let related = reader.element.list("connections").filter { $0["kind"] == "relationship" }
        let children = {
            related.map { SegueTemplate($0, loader: self).makeDestination(from: controller, sender: nil) }
        }
        switch controller {
        case let stack as UINavigationController:
            _ = reader.object("toolbar")
            if let bar = reader.object("navigationBar") { decode(bar, into: stack.navigationBar) }
            reader.setter(for: stack)(\.isNavigationBarHidden, "navigationBarHidden")
            // A stack takes its root's title, which must not replace the title that was saved for its tab.
            let tabTitle = stack.tabBarItem.title
            stack.viewControllers = children()
            if let tabTitle { stack.tabBarItem.title = tabTitle }
        case let tabs as UITabBarController:
            if let bar = reader.object("tabBar") { decode(bar, into: tabs.tabBar) }
            tabs.viewControllers = children()
        case let list as UITableViewController:
            reader.setter(for: list)(\.clearsSelectionOnViewWillAppear, "clearsSelectionOnViewWillAppear")
            if let control = reader.object("refreshControl") { list.refreshControl = make(control) as UIRefreshControl }
        case let list as UICollectionViewController:
            reader.setter(for: list)(\.clearsSelectionOnViewWillAppear, "clearsSelectionOnViewWillAppear")
        default: break
        }
    }

    /// Decodes an object that is neither a view nor a controller, such as a bar item or a recogniser.
    func decodePart(_ object: NSObject, from reader: InterfaceReader) {
        switch object {
        case let item as UINavigationItem:
            let set = reader.setter(for: item)
            set(\.title, "title")
            set(\.prompt, "prompt")
            set(\.largeTitleDisplayMode, "largeTitleDisplayMode")
            set(\.leftItemsSupplementBackButton, "leftItemsSupplementBackButton")
            func buttons(_ key: String) -> [UIBarButtonItem]? {
                let elements = reader.list(key + "s") + [reader.object(key)].compactMap { $0 }
                return elements.isEmpty ? nil : elements.map { make($0) }
            }
            item.leftBarButtonItems = buttons("leftBarButtonItem")
            item.rightBarButtonItems = buttons("rightBarButtonItem")
            item.backBarButtonItem = buttons("backBarButtonItem")?.first
            if let view = reader.object("titleView") { item.titleView = make(view) as UIView }
        case let item as UIBarItem: decode(item: item, from: reader)
        case let recognizer as UIGestureRecognizer:
            let set = reader.setter(for: recognizer)
            set(\.isEnabled, "enabled")
            set(\.cancelsTouchesInView, "cancelsTouchesInView")
            guard let tap = recognizer as? UITapGestureRecognizer else { return }
            reader.setter(for: tap)(\.numberOfTapsRequired, "numberOfTapsRequired")
            reader.setter(for: tap)(\.numberOfTouchesRequired, "numberOfTouchesRequired")
        case let layout as UICollectionViewFlowLayout:
            let set = reader.setter(for: layout)
            set(\.scrollDirection, "scrollDirection")
            set(\.itemSize, "itemSize")
            set(\.estimatedItemSize, "estimatedItemSize")
            set(\.minimumLineSpacing, "minimumLineSpacing")
            set(\.minimumInteritemSpacing, "minimumInteritemSpacing")
            set(\.headerReferenceSize, "headerReferenceSize")
            set(\.footerReferenceSize, "footerReferenceSize")
            set(\.sectionInset, "sectionInset")
        default: break
        }
    }

    private func decode(item: UIBarItem, from reader: InterfaceReader) {
        let set = reader.setter(for: item)
        set(\.title, "title")
        set(\.image, "image")
        set(\.isEnabled, "enabled")
        set(\.tag, "tag")
        if let tab = item as? UITabBarItem {
            reader.setter(for: tab)(\.selectedImage, "selectedImage")
            reader.setter(for: tab)(\.badgeValue, "badgeValue")
        } else if let button = item as? UIBarButtonItem {
            let set = reader.setter(for: button)
            set(\.style, "style")
            set(\.systemItem, "systemItem")
            set(\.tintColor, "tintColor")
            if let view = reader.object("customView") { button.customView = make(view) as UIView }
        }
    }
}
