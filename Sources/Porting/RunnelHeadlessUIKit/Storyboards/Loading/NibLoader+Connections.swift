import RunnelHeadlessFoundation
import RunnelPortRuntime

extension NibLoader {
    /// Whether both ends of a connection exist. A segue needs only its source, since it makes its destination when it
    /// is performed. So does an action that is sent to the first responder.
    func canConnect(_ connection: InterfaceElement) -> Bool {
        let destination = connection["destination"] ?? ""
        return object(connection.parent?.parent?.id) != nil
            && (connection.tag == "segue" || object(destination) != nil
                || file.elements[destination]?["placeholderIdentifier"] == "IBFirstResponder")
    }

    func connect(_ connections: [InterfaceElement]) {
        var collections = Dictionary(grouping: connections.filter { $0.tag == "outletCollection" }, by: \.outlet)
        for connection in connections {
            guard let source = object(connection.parent?.parent?.id) else { continue }
            let (destination, property) = (object(connection["destination"]), connection["property"] ?? "")
            switch connection.tag {
            case "segue": SegueTemplate(connection, loader: sceneLoader).attach(to: source)
            case "action": addAction(connection, of: source, to: destination)
            case "outlet": if let destination { setOutlet(property, of: source, to: destination) }
            case "outletCollection":
                guard let group = collections.removeValue(forKey: connection.outlet) else { continue }
                setOutlet(property, of: source, to: group.compactMap { object($0["destination"]) })
            default: RunnelGap.qualify("a connection of the kind \(connection.tag) in \(file.name) was left out")
            }
        }
    }

    // MARK: Actions

    private static let events: [String: UIControl.Event] = [
        "touchDown": .touchDown, "touchDownRepeat": .touchDownRepeat, "touchDragInside": .touchDragInside,
        "touchDragOutside": .touchDragOutside, "touchDragEnter": .touchDragEnter, "touchDragExit": .touchDragExit,
        "touchUpInside": .touchUpInside, "touchUpOutside": .touchUpOutside, "touchCancel": .touchCancel,
        "valueChanged": .valueChanged, "primaryActionTriggered": .primaryActionTriggered,
        "editingDidBegin": .editingDidBegin, "editingChanged": .editingChanged, "editingDidEnd": .editingDidEnd,
        "editingDidEndOnExit": .editingDidEndOnExit,
    ]

    private func addAction(_ connection: InterfaceElement, of source: AnyObject, to target: AnyObject?) {
        addAction(
            Selector(action: connection["selector"] ?? ""), of: source, to: target,
            for: Self.events[connection["eventType"] ?? ""])
    }

    func addAction(_ action: Selector, of source: AnyObject, to target: AnyObject?, for event: UIControl.Event?) {
        switch (source, target, event) {
        case (let control as UIControl, _, let event?): control.addTarget(target, action: action, for: event)
        case (let item as UIBarButtonItem, _, _): (item.target, item.action) = (target, action)
        case (let recognizer as UIGestureRecognizer, let target?, _): recognizer.addTarget(target, action: action)
        case (is UnmodelledView, _, _): break
        default: RunnelGap.qualify("the action \(action) in \(file.name) was not connected")
        }
    }

    // MARK: Outlets

    /// Whether the object's class on a device may have an outlet that has nothing to set here.
    private static func mayHaveUnmodelledOutlet(_ name: String, _ source: AnyObject) -> Bool {
        switch name {
        case "delegate":
            source is UIScrollView || source is UITextField || source is UISearchBar || source is UINavigationBar
                || source is UITabBar || source is UIGestureRecognizer || source is UINavigationController
                || source is UITabBarController
        case "dataSource", "prefetchDataSource", "dragDelegate", "dropDelegate":
            source is UITableView || source is UICollectionView
        case "inputView", "inputAccessoryView": source is UIResponder
        case "editingAccessoryView", "multipleSelectionBackgroundView": source is UITableViewCell
        case "searchDisplayController": source is UIViewController
        default: false
        }
    }

    private func setOutlet(_ name: String, of source: AnyObject, to value: Any) {
        if let member = RunnelMembers.member(name, of: source), let type = member.type {
            member.call(on: source, [fitting(value, to: type, for: "\(Swift.type(of: source)).\(name)")])
        } else if !setStandardOutlet(name, of: source, to: value), !(source is UnmodelledView) {
            guard Self.mayHaveUnmodelledOutlet(name, source) else { raiseUnknownKey(name, of: source) }
            RunnelGap.qualify("the \(name) of a \(type(of: source)) in \(file.name) was not connected")
        }
    }

    private func raiseUnknownKey(_ name: String, of source: AnyObject) -> Never {
        raiseException(
            "[<\(type(of: source))> setValue:forUndefinedKey:]: this class is not key value coding-compliant for the key \(name). It is an outlet in \(file.name).",
            name: "NSUnknownKeyException")
    }

    /// The value to store in an outlet of this type. An outlet whose type is one of `runnel-port`'s placeholders gets a
    /// dummy value, so that it is not nil. Any use of that value traps.
    private func fitting(_ value: Any, to type: Any.Type, for outlet: String) -> Any {
        func fits<Outlet>(_: Outlet.Type) -> Bool { value is Outlet }
        if fits(type) { return value }
        guard let view = value as? UnmodelledView,
            let placeholder = ((type as? any OptionalType.Type)?.wrapped ?? type) as? RunnelOpaqueValue.Type
        else { RunnelGap.trap("the outlet \(outlet), whose object in \(file.name) is of another type") }
        let constant = placeholder.runnelConstant(outlet)
        view.interfaceObjects.append(constant)
        return constant
    }

    private func setStandardOutlet(_ name: String, of source: AnyObject, to value: Any) -> Bool {
        func set<Source, Value>(_ property: ReferenceWritableKeyPath<Source, Value?>) -> Bool {
            guard let source = source as? Source, let value = value as? Value else { return false }
            source[keyPath: property] = value
            return true
        }
        switch name {
        case "delegate":
            return set(\UITableView.delegate) || set(\UICollectionView.delegate) || set(\UITextView.delegate)
                || set(\UIScrollView.scrollDelegate) || set(\UITextField.delegate) || set(\UISearchBar.delegate)
                || set(\UIGestureRecognizer.delegate) || set(\UINavigationController.delegate)
                || set(\UITabBarController.delegate)
        case "dataSource": return set(\UITableView.dataSource) || set(\UICollectionView.dataSource)
        case "prefetchDataSource":
            return set(\UITableView.prefetchDataSource) || set(\UICollectionView.prefetchDataSource)
        case "view", "tableView":
            // A write through a key path would read the view first, and so load it.
            guard let controller = source as? UIViewController, let view = value as? UIView,
                name == "view" || controller is UITableViewController
            else { return false }
            controller.view = view
            return true
        case "titleView": return set(\UINavigationItem.titleView)
        case "accessoryView": return set(\UITableViewCell.accessoryView)
        case "backgroundView":
            return set(\UITableViewCell.backgroundView) || set(\UICollectionViewCell.backgroundView)
                || set(\UITableView.backgroundView) || set(\UICollectionView.backgroundView)
        case "selectedBackgroundView":
            return set(\UITableViewCell.selectedBackgroundView) || set(\UICollectionViewCell.selectedBackgroundView)
        case "gestureRecognizers":
            // Interface Builder appends to this collection, so a view keeps the recognisers that it added itself.
            guard let view = source as? UIView, let recognizers = value as? [UIGestureRecognizer] else { return false }
            for recognizer in recognizers { view.addGestureRecognizer(recognizer) }
            return true
        default: return false
        }
    }

    // MARK: Runtime attributes

    /// The values of `@IBInspectable` properties, and of the key paths that were typed in by hand.
    func setRuntimeAttributes(of object: NSObject, from element: InterfaceElement) {
        for attribute in element.list("userDefinedRuntimeAttributes") {
            let (reader, path) = (InterfaceReader(attribute, in: file), attribute["keyPath"] ?? "")
            if let member = RunnelMembers.member(path, of: object), let type = member.type as? any InterfaceValue.Type {
                if let value = type.read("value", from: reader) { member.call(on: object, [value]) }
                continue
            }
            switch (path, (object as? UIView).map { reader.setter(for: $0) }) {
            case ("layer.cornerRadius", let set?): set(\.layer.cornerRadius, "value")
            case ("layer.borderWidth", let set?): set(\.layer.borderWidth, "value")
            case ("layer.masksToBounds", let set?), ("clipsToBounds", let set?): set(\.clipsToBounds, "value")
            case ("accessibilityIdentifier", let set?): set(\.accessibilityIdentifier, "value")
            default: RunnelGap.qualify("the runtime attribute \(path) in \(file.name) was left out")
            }
        }
    }
}

private protocol OptionalType {
    static var wrapped: Any.Type { get }
}

extension Optional: OptionalType {
    fileprivate static var wrapped: Any.Type { Wrapped.self }
}

extension InterfaceElement {
    /// The object and the property of a connection.
    fileprivate var outlet: [String?] { [parent?.parent?.id, self["property"]] }
}
