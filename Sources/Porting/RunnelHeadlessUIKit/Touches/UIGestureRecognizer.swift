import RunnelHeadlessFoundation

/// Turns touches into an action.
@MainActor @preconcurrency
open class UIGestureRecognizer: NSObject {
    /// How far a gesture has got.
    public enum State: Int, Sendable {
        case possible, began, changed, ended, cancelled, failed

        /// The same as `ended`.
        public static var recognized: State { .ended }
    }

    private var targets: [TargetAction] = []

    /// Makes a recogniser that calls `action`.
    public init(target: Any?, action: Selector?) {
        if let target, let action { targets = [TargetAction(target, action)] }
    }

    /// Makes a recogniser with no action.
    public override convenience init() { self.init(target: nil, action: nil) }

    /// Makes a recogniser from a storyboard or a nib.
    public convenience init?(coder: NSCoder) {
        self.init()
        coder.decodeInterface(into: self)
    }

    @_MainThread open private(set) var state: State = .possible
    open internal(set) weak var view: UIView?
    open weak var delegate: (any UIGestureRecognizerDelegate)?
    @_MainThread open var isEnabled: Bool = true
    @_MainThread open var cancelsTouchesInView: Bool = true
    @_MainThread open var name: String?

    open func addTarget(_ target: Any, action: Selector) {
        removeTarget(target, action: action)
        targets.append(TargetAction(target, action))
    }

    open func removeTarget(_ target: Any?, action: Selector?) { targets.removeAll { $0.matches(target, action) } }

    /// Whether the recogniser is enabled, and its delegate and its view both let it begin.
    func shouldBegin(with touch: UITouch = UITouch()) -> Bool {
        isEnabled && delegate?.gestureRecognizer(self, shouldReceive: touch) != false
            && view?.gestureRecognizerShouldBegin(self) != false
            && delegate?.gestureRecognizerShouldBegin(self) != false
    }

    func recognize() {
        state = .ended
        for pair in targets where pair.isLive {
            UIApplication.shared.sendAction(pair.action, to: pair.target, from: self, for: nil)
        }
        state = .possible
    }
}

/// Recognises taps.
open class UITapGestureRecognizer: UIGestureRecognizer {
    @_MainThread open var numberOfTapsRequired: Int = 1
    @_MainThread open var numberOfTouchesRequired: Int = 1

    func recognizesSingleTap(_ touch: UITouch) -> Bool {
        numberOfTapsRequired == 1 && numberOfTouchesRequired == 1 && shouldBegin(with: touch)
    }
}

/// Recognises a finger that is held down, which a test cannot yet do.
open class UILongPressGestureRecognizer: UIGestureRecognizer {
    @_MainThread open var minimumPressDuration: TimeInterval = 0.5
}

/// Recognises a drag, which a test cannot yet do.
open class UIPanGestureRecognizer: UIGestureRecognizer {}

/// Decides whether a gesture may begin.
@MainActor @preconcurrency
public protocol UIGestureRecognizerDelegate: NSObjectProtocol {
    func gestureRecognizerShouldBegin(_ gestureRecognizer: UIGestureRecognizer) -> Bool
    func gestureRecognizer(_ gestureRecognizer: UIGestureRecognizer, shouldReceive touch: UITouch) -> Bool
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UIGestureRecognizerDelegate {
    public func gestureRecognizerShouldBegin(_ recognizer: UIGestureRecognizer) -> Bool {
        optionalMethod(recognizer) ?? true
    }
    public func gestureRecognizer(_ recognizer: UIGestureRecognizer, shouldReceive touch: UITouch) -> Bool {
        optionalMethod(recognizer, touch) ?? true
    }
}
