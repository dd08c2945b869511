import RunnelHeadlessFoundation
import RunnelPortRuntime

/// A segue's description in a storyboard. Each performance makes a new `UIStoryboardSegue` from it.
@MainActor
struct SegueTemplate {
    /// The source and the sender of the segue that is under way. If its destination is a container, the source's
    /// `@IBSegueAction` may make the container's children.
    typealias Origin = (source: UIViewController, sender: Any?)

    /// The target of a control that triggers a segue. Its scene's loader keeps it.
    @MainActor
    final class Trigger: NSObject {
        fileprivate var action: (Any?) -> Void = { _ in }
    }

    private let element: InterfaceElement
    private let loader: NibLoader

    init(_ element: InterfaceElement, loader: NibLoader) { (self.element, self.loader) = (element, loader) }

    var identifier: String? { element["identifier"] }
    var kind: String { element["kind"] ?? "" }
    private var isAnimated: Bool { element["animates"] != "NO" }

    /// Has the segue triggered when the user taps `sender`.
    func attach(to sender: AnyObject) {
        guard !(sender is UIViewController), kind != "embed" else { return }
        let trigger = loader.triggers[element.id] ?? Trigger()
        trigger.action = { [element, weak loader] sender in
            loader.map { SegueTemplate(element, loader: $0).trigger(sender: sender) }
        }
        loader.triggers[element.id] = trigger
        let fromCell: () -> Void = { [weak sender] in trigger.action(sender) }
        switch sender {
        case let cell as UITableViewCell where element["trigger"] == "accessoryAction": cell.onAccessory = fromCell
        case let cell as UITableViewCell: cell.onSelection = fromCell
        case let cell as UICollectionViewCell: cell.onSelection = fromCell
        default:
            let action = Selector("perform:", in: Trigger.self) { trigger in
                { (sender: Any?) in trigger.action(sender) }
            }
            loader.addAction(action, of: sender, to: trigger, for: (sender as? UIControl)?.primaryEvent)
        }
    }

    /// Performs the segue, unless the source's `shouldPerformSegue` returns false.
    func trigger(sender: Any?) {
        if loader.controller?.shouldPerformSegue(withIdentifier: identifier ?? "", sender: sender) == true {
            perform(sender: sender)
        }
    }

    func perform(sender: Any?) {
        guard let source = loader.controller else { return }
        let unwinding = element["unwindAction"].map(Selector.init(action:))
        let destination: UIViewController
        if let unwinding {
            guard let found = source.unwindDestination(for: unwinding, sender: sender) else { return }
            destination = found
        } else {
            destination = makeDestination(from: source, sender: sender)
        }
        let type = loader.customClass(of: element) as? UIStoryboardSegue.Type ?? UIStoryboardSegue.self
        let segue = type.makeSegue(identifier, source, destination)
        segue.effect = effect(from: source, to: destination, sender: sender)
        source.prepare(for: segue, sender: sender)
        unwinding?.send(to: destination, with: segue)
        if isAnimated { segue.perform() } else { UIView.performWithoutAnimation(segue.perform) }
    }

    func makeDestination(from source: UIViewController, sender: Any?) -> UIViewController {
        guard let storyboard = loader.storyboard, let scene = loader.file.elements[element["destination"] ?? ""] else {
            RunnelGap.trap("a segue that is not in a storyboard")
        }
        let origin = loader.origin ?? (source, sender)
        let creator = element["destinationCreationSelector"].map(Selector.init(action:)).map {
            action -> UIStoryboard.Creator in
            let maker = action.isUnderstood(by: source) ? source : origin.source
            return { action.send(to: maker, with: $0, origin.sender, identifier) as? UIViewController }
        }
        let destination = storyboard.instantiate(scene, creator: creator, origin: origin)
        let set = InterfaceReader(element, in: loader.file).setter(for: destination)
        set(\.modalPresentationStyle, "modalPresentationStyle")
        set(\.modalTransitionStyle, "modalTransitionStyle")
        if kind == "popoverPresentation" { destination.modalPresentationStyle = .popover }
        return destination
    }

    private func effect(from source: UIViewController, to destination: UIViewController, sender: Any?) -> (() -> Void)?
    {
        let isAnimated = self.isAnimated
        switch kind {
        case "show": return { source.show(destination, sender: sender) }
        case "showDetail": return { source.showDetailViewController(destination, sender: sender) }
        case "presentation", "modal", "popoverPresentation":
            return { source.present(destination, animated: isAnimated) }
        case "unwind": return { destination.unwind(animated: isAnimated) }
        case "custom": return nil
        case "push":
            return {
                guard let stack = source.navigationController else {
                    raiseException(
                        "Push segues can only be used when the source controller is managed by an instance of UINavigationController.",
                        name: "NSGenericException")
                }
                stack.pushViewController(destination, animated: isAnimated)
            }
        case "embed":
            let container = loader.object(element.parent?.parent?.id) as? UIView
            return {
                source.addChild(destination)
                container?.fill(with: destination.view)
                destination.didMove(toParent: source)
            }
        default: RunnelGap.trap("a segue of the kind \(kind) in \(loader.file.name)")
        }
    }
}
