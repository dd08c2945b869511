import RunnelHeadlessFoundation
import RunnelPortRuntime

/// Stands for a view of a kind that is not modelled, such as a map.
final class UnmodelledView: UIView {}

extension NibLoader {
    private static let classes: [String: NSObject.Type] = [
        "activityIndicatorView": UIActivityIndicatorView.self, "barButtonItem": UIBarButtonItem.self,
        "button": UIButton.self,
        "collectionReusableView": UICollectionReusableView.self, "collectionView": UICollectionView.self,
        "collectionViewCell": UICollectionViewCell.self, "collectionViewController": UICollectionViewController.self,
        "collectionViewFlowLayout": UICollectionViewFlowLayout.self,
        "collectionViewLayout": UICollectionViewLayout.self,
        "containerView": UIView.self, "customObject": NSObject.self, "imageView": UIImageView.self,
        "label": UILabel.self,
        "navigationController": UINavigationController.self, "navigationItem": UINavigationItem.self,
        "panGestureRecognizer": UIPanGestureRecognizer.self,
        "pongPressGestureRecognizer": UILongPressGestureRecognizer.self,  // Xcode spells it so.
        "progressView": UIProgressView.self, "refreshControl": UIRefreshControl.self, "scrollView": UIScrollView.self,
        "searchBar": UISearchBar.self, "segmentedControl": UISegmentedControl.self, "slider": UISlider.self,
        "stackView": UIStackView.self, "stepper": UIStepper.self, "switch": UISwitch.self,
        "tabBarController": UITabBarController.self, "tabBarItem": UITabBarItem.self, "tableView": UITableView.self,
        "tableViewCell": UITableViewCell.self, "tableViewController": UITableViewController.self,
        "tapGestureRecognizer": UITapGestureRecognizer.self, "textField": UITextField.self, "textView": UITextView.self,
        "view": UIView.self, "viewController": UIViewController.self,
    ]

    func objectClass(of element: InterfaceElement) -> NSObject.Type {
        let custom = customClass(of: element)
        // A class whose superclass `runnel-port` replaced with a placeholder cannot be loaded as a view.
        if let custom, !(custom is RunnelSuperclass.Type) { return custom }
        if custom == nil, let standard = Self.classes[element.tag] { return standard }
        let subject = "the \(element["customClass"] ?? element.tag) in \(file.name)"
        guard !element.tag.hasSuffix("Controller"), element.tag != "customObject" else { RunnelGap.trap(subject) }
        RunnelGap.qualify("\(subject) does nothing")
        if element.tag.hasSuffix("GestureRecognizer") { return UIGestureRecognizer.self }
        return element["key"] == "collectionViewLayout" ? UICollectionViewLayout.self : UnmodelledView.self
    }

    /// The app's class for an element. As on a device, a missing class is logged and the standard class is used, so
    /// connecting its outlets raises an exception.
    func customClass(of element: InterfaceElement) -> NSObject.Type? {
        guard let name = element["customClass"] else { return nil }
        let isTargets = element["customModuleProvider"] == "target"
        let module =
            isTargets ? file.bundle.bundleURL.lastPathComponent : element["customModule"] ?? "RunnelHeadlessUIKit"
        if let found = NSClassFromString("\(module).\(name)") as? NSObject.Type { return found }
        // The class may exist on a device: it could be written in Objective-C, come from a missing dependency, or have
        // been cut.
        guard isTargets, !RunnelMembers.hasCut(inClassNamed: name) else {
            return element.tag.hasSuffix("Controller") || element.tag == "segue"
                ? RunnelGap.value("the class \(name) of \(file.name)") : RunnelSuperclass.self
        }
        logWarning("Unknown class \(module).\(name) in Interface Builder file \(file.name).")
        RunnelGap.qualify("\(module) has no class \(name) for \(file.name)")
        return nil
    }
}
