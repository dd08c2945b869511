import RunnelHeadlessFoundation

/// A view that sends actions when the user works it.
open class UIControl: UIView {
    private enum Handler {
        case target(TargetAction)
        case action(UIAction)
    }

    /// In the order in which they were added, which is the order of their calls.
    private var handlers: [(handler: Handler, events: Event)] = []

    /// Makes a control that performs an action on its primary event.
    public convenience init(frame: CGRect, primaryAction: UIAction?) {
        self.init(frame: frame)
        if let primaryAction { addPrimaryAction(primaryAction) }
    }

    @_MainThread open var isEnabled: Bool = true { didSet { stateDidChange() } }
    @_MainThread open var isSelected: Bool = false { didSet { stateDidChange() } }
    @_MainThread open var isHighlighted: Bool = false { didSet { stateDidChange() } }
    @_MainThread open var contentHorizontalAlignment: ContentHorizontalAlignment = .center
    @_MainThread open var contentVerticalAlignment: ContentVerticalAlignment = .center

    open var state: State {
        [isEnabled ? [] : .disabled, isSelected ? .selected : [], isHighlighted ? .highlighted : []]
    }

    // MARK: Actions

    /// The target is held weakly. Adding a pair twice calls it once.
    open func addTarget(_ target: Any?, action: Selector, for controlEvents: Event) {
        remove(controlEvents) { pair, _ in pair?.matches(target, action) == true && pair?.hasTarget == (target != nil) }
        handlers.append((.target(TargetAction(target, action)), controlEvents))
    }

    open func removeTarget(_ target: Any?, action: Selector?, for controlEvents: Event) {
        remove(controlEvents) { pair, _ in pair?.matches(target, action) == true }
    }

    /// It replaces an action with the same identifier.
    open func addAction(_ action: UIAction, for controlEvents: Event) {
        removeAction(action, for: controlEvents)
        handlers.append((.action(action), controlEvents))
    }

    open func removeAction(_ action: UIAction, for controlEvents: Event) {
        removeAction(identifiedBy: action.identifier, for: controlEvents)
    }

    open func removeAction(identifiedBy actionIdentifier: UIAction.Identifier, for controlEvents: Event) {
        remove(controlEvents) { _, action in action?.identifier == actionIdentifier }
    }

    open var allControlEvents: Event { checked(handlers.reduce([]) { $0.union($1.events) }) }

    open var allTargets: Set<AnyHashable> {
        Set(pairs(for: .allEvents).map { $0.target as? NSObject ?? NSNull() })
    }

    open func actions(forTarget target: Any?, forControlEvent controlEvent: Event) -> [String]? {
        let names = pairs(for: controlEvent).filter { $0.matches(target, nil) }.map { "\($0.action)" }
        return names.isEmpty ? nil : names
    }

    open func sendAction(_ action: Selector, to target: Any?, for event: UIEvent?) {
        UIApplication.shared.sendAction(action, to: target, from: self, for: event)
    }

    open func sendAction(_ action: UIAction) { action.perform(from: self) }

    /// Calls the handlers of these events, even if the control is disabled. The control's primary event, such as a
    /// button's `touchUpInside`, also sends `primaryActionTriggered`.
    open func sendActions(for controlEvents: Event) {
        checkThread()
        let sent =
            controlEvents.isDisjoint(with: primaryEvent) ? controlEvents : [controlEvents, .primaryActionTriggered]
        for (handler, events) in handlers where !events.isDisjoint(with: sent) {
            switch handler {
            case .target(let pair): if pair.isLive { sendAction(pair.action, to: pair.target, for: nil) }
            case .action(let action): sendAction(action)
            }
        }
    }

    // A control keeps its touches from the responder chain.
    open override func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent?) {}
    open override func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) {}
    open override func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent?) {}

    // MARK: For subclasses here

    /// The event that comes with `primaryActionTriggered`.
    var primaryEvent: Event { [] }

    func addPrimaryAction(_ action: UIAction) { addAction(action, for: .primaryActionTriggered) }
    func stateDidChange() { checkThread("state") }

    func userDidTap() {
        isHighlighted = true
        sendActions(for: .touchDown)
        isHighlighted = false
        sendActions(for: .touchUpInside)
    }

    override func describe(_ element: inout ScreenElement) {
        (element.kind, element.isEnabled, element.tap) = ("control", isEnabled, userDidTap)
        if isSelected { element.notes.append("selected") }
    }

    private func pairs(for wanted: Event) -> [TargetAction] {
        handlers.compactMap { handler, events in
            if case .target(let pair) = handler, pair.isLive, !events.isDisjoint(with: wanted) { pair } else { nil }
        }
    }

    private func remove(_ events: Event, where matches: (TargetAction?, UIAction?) -> Bool) {
        checkThread("actions")
        // Freeing an action may run a `deinit` that uses this control, so the old list is kept until the change is
        // complete.
        let old = handlers
        handlers = old.compactMap { entry in
            let isMatch =
                switch entry.handler {
                case .target(let pair): matches(pair, nil)
                case .action(let action): matches(nil, action)
                }
            let rest = isMatch ? entry.events.subtracting(events) : entry.events
            return rest.isEmpty ? nil : (entry.handler, rest)
        }
        withExtendedLifetime(old) {}
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UIControl {
    public struct Event: OptionSet, Sendable {
        public static let touchDown: Self = Self(rawValue: 1 << 0)
        public static let touchDownRepeat: Self = Self(rawValue: 1 << 1)
        public static let touchDragInside: Self = Self(rawValue: 1 << 2)
        public static let touchDragOutside: Self = Self(rawValue: 1 << 3)
        public static let touchDragEnter: Self = Self(rawValue: 1 << 4)
        public static let touchDragExit: Self = Self(rawValue: 1 << 5)
        public static let touchUpInside: Self = Self(rawValue: 1 << 6)
        public static let touchUpOutside: Self = Self(rawValue: 1 << 7)
        public static let touchCancel: Self = Self(rawValue: 1 << 8)
        public static let valueChanged: Self = Self(rawValue: 1 << 12)
        public static let primaryActionTriggered: Self = Self(rawValue: 1 << 13)
        public static let editingDidBegin: Self = Self(rawValue: 1 << 16)
        public static let editingChanged: Self = Self(rawValue: 1 << 17)
        public static let editingDidEnd: Self = Self(rawValue: 1 << 18)
        public static let editingDidEndOnExit: Self = Self(rawValue: 1 << 19)
        public static let allTouchEvents: Self = Self(rawValue: 0xFFF)
        public static let allEditingEvents: Self = Self(rawValue: 0xF0000)
        public static let allEvents: Self = Self(rawValue: 0xFFFF_FFFF)

        public let rawValue: UInt
        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    public struct State: OptionSet, Sendable {
        public static let normal: Self = []
        public static let highlighted: Self = Self(rawValue: 1 << 0)
        public static let disabled: Self = Self(rawValue: 1 << 1)
        public static let selected: Self = Self(rawValue: 1 << 2)
        public static let focused: Self = Self(rawValue: 1 << 3)

        public let rawValue: UInt
        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    public enum ContentHorizontalAlignment: Int, Sendable {
        case center, left, right, fill, leading, trailing
    }

    public enum ContentVerticalAlignment: Int, Sendable {
        case center, top, bottom, fill
    }
}
