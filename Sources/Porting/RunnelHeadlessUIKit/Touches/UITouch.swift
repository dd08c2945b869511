/// A finger on a view. It has no position.
@MainActor @preconcurrency
open class UITouch: NSObject {
    open internal(set) var view: UIView?
}

/// The event that some touches belong to.
@MainActor @preconcurrency
open class UIEvent: NSObject {}

extension UIView {
    /// Delivers a tap that landed on this view.
    ///
    /// A tap on one of UIKit's controls does not reach its ancestors' recognisers. A tap on a cell or on an app's own
    /// control does, and such a recogniser then cancels the tap.
    ///
    /// - Parameter action: What the tap does unless a recogniser cancels it, such as selecting a row.
    package func receiveTap(performing action: (() -> Void)?) {
        let touch = UITouch()
        touch.view = self
        let views = (self as? UIControl)?.primaryEvent.isEmpty == false ? [self] : Array(selfAndSuperviews)
        let taps = views.flatMap { ($0.gestureRecognizers ?? []).reversed() }.compactMap {
            $0 as? UITapGestureRecognizer
        }
        let winner = taps.first { $0.recognizesSingleTap(touch) }
        touchesBegan([touch], with: UIEvent())
        winner?.recognize()
        guard winner?.cancelsTouchesInView != true else { return touchesCancelled([touch], with: UIEvent()) }
        touchesEnded([touch], with: UIEvent())
        action?()
    }
}
