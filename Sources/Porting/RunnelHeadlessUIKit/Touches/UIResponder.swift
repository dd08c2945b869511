/// An object in the chain that touches and actions pass along.
@MainActor @preconcurrency
open class UIResponder: NSObject {
    /// Makes a responder.
    public override init() {}

    @_MainThread open var accessibilityIdentifier: String?
    @_MainThread open var accessibilityLabel: String?
    @_MainThread open var accessibilityHint: String?
    @_MainThread open var accessibilityValue: String?

    open var next: UIResponder? { nil }

    /// Keeps alive the objects of a storyboard that have no other owner, such as a constraint that is not installed.
    var interfaceObjects: [NSObject] = []

    open func awakeFromNib() {}

    // MARK: The first responder

    open var canBecomeFirstResponder: Bool { false }
    open var canResignFirstResponder: Bool { true }
    open var isFirstResponder: Bool { checked(responderWindow?.firstResponder === self) }

    /// Whether it asked for the focus while it was in no window.
    var awaitsFocus: Bool = false

    /// Takes the focus if the responder that has it gives it up. A view that is in no window tries when it enters one.
    @discardableResult
    open func becomeFirstResponder() -> Bool {
        checkThread()
        awaitsFocus = responderWindow == nil
        guard let window = responderWindow else { return false }
        if window.firstResponder === self { return true }
        guard canBecomeFirstResponder, window.firstResponder?.resignFirstResponder() != false else { return false }
        window.firstResponder = self
        return true
    }

    @discardableResult
    open func resignFirstResponder() -> Bool {
        checkThread()
        awaitsFocus = false
        guard isFirstResponder, canResignFirstResponder else { return false }
        responderWindow?.firstResponder = nil
        return true
    }

    /// Tells a subclass that the responder has just gained or lost the focus.
    func focusDidChange(to hasFocus: Bool) {}

    /// This responder, and those after it.
    var responderChain: some Sequence<UIResponder> { sequence(first: self) { $0.next } }

    var responderWindow: UIWindow? { self as? UIWindow ?? next?.responderWindow }

    // MARK: Touches, which go to the next responder

    open func touchesBegan(_ touches: Set<UITouch>, with event: UIEvent?) { next?.touchesBegan(touches, with: event) }
    open func touchesMoved(_ touches: Set<UITouch>, with event: UIEvent?) { next?.touchesMoved(touches, with: event) }
    open func touchesEnded(_ touches: Set<UITouch>, with event: UIEvent?) { next?.touchesEnded(touches, with: event) }
    open func touchesCancelled(_ touches: Set<UITouch>, with event: UIEvent?) {
        next?.touchesCancelled(touches, with: event)
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
// No keyboard is shown, so nothing posts these by itself.
extension UIResponder {
    public nonisolated static let keyboardWillShowNotification: Notification.Name = .init(
        "UIKeyboardWillShowNotification")
    public nonisolated static let keyboardWillHideNotification: Notification.Name = .init(
        "UIKeyboardWillHideNotification")
    public nonisolated static let keyboardFrameEndUserInfoKey: String = "UIKeyboardFrameEndUserInfoKey"
}
