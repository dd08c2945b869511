#if canImport(UIKit)
import UIKit

extension ViewBindings where Base: UITextField {
    /// The text. It changes with every keystroke.
    public var text: ControlProperty<String> {
        ControlProperty(base, get: { $0.text ?? "" }, set: { $0.text = $1 }, changes: edits)
    }

    /// Publishes when the user presses Return. While it has a subscriber, Return also dismisses the keyboard.
    public var returns: AnyPublisher<Void, Never> { events(.editingDidEndOnExit) }

    /// Publishes whether the field is being edited, then each change.
    public var containsFocus: AnyPublisher<Bool, Never> {
        let field: UITextField = base
        let changes = events(.editingDidBegin).map { true }.merge(with: events(.editingDidEnd).map { false })
        return AnyPublisher(keepingNewest: 1) { [weak field] focus in
            guard let field else { return Just(false).subscribe(focus) }
            // Changes are heard first, in case the subscriber answers the first value by moving the focus.
            defer { focus.send(field.isEditing) }
            return changes.subscribe(focus)
        }
    }

    /// Leaving a field may accept a correction. `allEditingEvents` would also make Return dismiss the keyboard.
    fileprivate var edits: AnyPublisher<Void, Never> { events([.editingChanged, .editingDidEnd]) }
}

extension ViewBindings where Base: UISearchBar {
    /// The text. It changes with every keystroke, and leaves the bar's delegate free.
    ///
    /// A `UISearchController` clears its bar on Cancel without an event, and tells only its `searchResultsUpdater`.
    public var text: ControlProperty<String> {
        ControlProperty(base, get: { $0.text ?? "" }, set: { $0.text = $1 }, changes: base.searchTextField.runnel.edits)
    }
}

extension ViewBindings where Base: UITextView {
    /// The text. It changes with every keystroke, and leaves the view's delegate free.
    public var text: ControlProperty<String> {
        // Given an object, the notification publisher would keep it alive.
        let identity = ObjectIdentifier(base)
        let center = NotificationCenter.default
        let edits = center.publisher(for: UITextView.textDidChangeNotification)
            .merge(with: center.publisher(for: UITextView.textDidEndEditingNotification))
            .filter { @Sendable in ($0.object as? UITextView).map(ObjectIdentifier.init) == identity }
        return ControlProperty(base, get: { $0.text ?? "" }, set: { $0.text = $1 }, changes: edits)
    }
}
#endif
