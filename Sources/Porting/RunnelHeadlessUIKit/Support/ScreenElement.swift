/// What a user sees of a view, or of a part of one such as a segment, and what they can do to it.
@MainActor
package struct ScreenElement {
    /// A word such as "button". It is nil for plain text, and for a view that only holds other views.
    package var kind: String?
    /// The texts that the element shows. A test can find the element by any of them.
    package var texts: [String] = []
    /// Its state, such as "selected".
    package var notes: [String] = []
    package var identifier: String?
    /// A test can also find the element by its label, or by `identifier`.
    package var accessibilityLabel: String?
    package var isHidden: Bool = false
    package var isEnabled: Bool = true
    /// What a tap on the element does. It also takes the taps on descendants that have no `tap` of their own.
    package var tap: (() -> Void)?
    /// The buttons that a swipe on a row reveals.
    package var swipe: (() -> [SwipeButton])?
    package var view: UIView?
    /// From the back to the front.
    package var children: [ScreenElement] = []

    /// Adds those of `candidates` that are not empty to its texts.
    mutating func show(_ candidates: String?...) { texts += candidates.compactMap { $0 }.filter { !$0.isEmpty } }
}

extension UIView {
    package var screenElement: ScreenElement {
        var element = ScreenElement(
            identifier: accessibilityIdentifier, accessibilityLabel: accessibilityLabel,
            isHidden: isHidden || alpha < 0.01, view: self, children: subviews.map(\.screenElement))
        describe(&element)
        controller?.describe(&element)
        return element
    }
}
