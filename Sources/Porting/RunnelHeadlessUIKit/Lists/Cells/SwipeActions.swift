/// A button that a swipe on a row reveals.
@MainActor @preconcurrency
open class UIContextualAction: NSObject {
    /// Performs the action, and passes whether it succeeded to the completion handler.
    public typealias Handler = (UIContextualAction, UIView, @escaping (Bool) -> Void) -> Void

    /// Whether it deletes something.
    public enum Style: Int, Sendable {
        case normal, destructive
    }

    /// Makes an action.
    public convenience init(style: Style, title: String?, handler: @escaping Handler) {
        self.init()
        (self.style, self.title, self.handler) = (style, title, handler)
    }

    open private(set) var style: Style = .normal
    open private(set) var handler: Handler = { _, _, _ in }
    open var title: String?
    open var image: UIImage?
    open var backgroundColor: UIColor!
}

/// The buttons at one end of a row.
@MainActor @preconcurrency
open class UISwipeActionsConfiguration: NSObject {
    /// Makes a configuration.
    public convenience init(actions: [UIContextualAction]) {
        self.init()
        self.actions = actions
    }

    open private(set) var actions: [UIContextualAction] = []
    open var performsFirstActionWithFullSwipe: Bool = true

    func buttons(on cell: UIView) -> [SwipeButton] {
        actions.map { action in
            SwipeButton(title: action.title ?? "") {
                action.handler(action, cell) { _ in }
                return true
            }
        }
    }
}

/// A button that appears when the user swipes a row.
package struct SwipeButton {
    package let title: String
    /// Returns false if the app turns out not to have the button.
    package let tap: () -> Bool
}
