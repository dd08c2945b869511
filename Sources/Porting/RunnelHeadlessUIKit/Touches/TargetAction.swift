import RunnelHeadlessFoundation

/// A target and its action. The target is held weakly.
@MainActor
struct TargetAction {
    weak var target: AnyObject?
    let action: Selector
    /// An action that never had a target goes along the responder chain.
    let hasTarget: Bool

    init(_ target: Any?, _ action: Selector) {
        (self.target, self.action, hasTarget) = (target.map { $0 as AnyObject }, action, target != nil)
    }

    var isLive: Bool { target != nil || !hasTarget }

    /// Whether this is the given pair. A nil argument matches any target or any action.
    func matches(_ target: Any?, _ action: Selector?) -> Bool {
        (target.map { $0 as AnyObject === self.target } ?? true) && (action.map { $0 == self.action } ?? true)
    }
}

extension UIApplication {
    /// Calls a method of `target`, or else of the first responder in the chain that has it.
    @discardableResult
    public func sendAction(_ action: Selector, to target: Any?, from sender: Any?, for event: UIEvent?) -> Bool {
        var receiver = target
        if target == nil { receiver = (sender as? UIResponder ?? keyWindow)?.responder(to: action) }
        guard let receiver else { return false }
        action.send(to: receiver, with: sender, event)
        return true
    }
}

extension UIResponder {
    /// The first responder in a chain that has the method. The chain from the window's first responder is searched
    /// before this object's own.
    func responder(to action: Selector) -> UIResponder? {
        [responderWindow?.firstResponder, self].compactMap { $0 }.flatMap(\.responderChain).first {
            action.isUnderstood(by: $0)
        }
    }
}
