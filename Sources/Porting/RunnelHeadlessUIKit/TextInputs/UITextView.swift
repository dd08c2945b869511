import RunnelHeadlessFoundation

/// Lines of text that the user edits. Setting the text from code posts no notification, and calls no delegate.
open class UITextView: UIScrollView, TextInput {
    private var content: TextContent = TextContent()

    open var text: String! {
        get { checked(content.plain ?? "") }
        set { content.plain = checked(newValue) }
    }

    open var attributedText: NSAttributedString! {
        get { checked(content.attributed ?? NSAttributedString(string: "")) }
        set { content.attributed = checked(newValue) }
    }

    open weak var delegate: (any UITextViewDelegate)? { didSet { scrollDelegate = delegate } }
    @_MainThread open var isEditable: Bool = true { didSet { if !isEditable { endEditing(true) } } }
    @_MainThread open var isSelectable: Bool = true
    @_MainThread open var font: UIFont?
    @_MainThread open var textColor: UIColor?
    @_MainThread open var textAlignment: NSTextAlignment = .natural
    @_MainThread open var textContainerInset: UIEdgeInsets = UIEdgeInsets(top: 8, left: 0, bottom: 8, right: 0)
    @_MainThread open var autocapitalizationType: UITextAutocapitalizationType = .sentences
    @_MainThread open var autocorrectionType: UITextAutocorrectionType = .default
    @_MainThread open var keyboardType: UIKeyboardType = .default
    @_MainThread open var returnKeyType: UIReturnKeyType = .default

    open override var contentSize: CGSize {
        get { measure() }
        set { super.contentSize = newValue }
    }

    open override var canBecomeFirstResponder: Bool {
        isEditable && delegate?.textViewShouldBeginEditing(self) != false
    }
    open override var canResignFirstResponder: Bool { delegate?.textViewShouldEndEditing(self) != false }

    package func userDidType(_ character: Character) { replace(NSRange(endOf: text), with: String(character)) }
    package func userDidDeleteAll() { if !text.isEmpty { replace(NSRange(all: text), with: "") } }

    override var hasSizeOfItsOwn: Bool { true }

    override func focusDidChange(to hasFocus: Bool) {
        if hasFocus { delegate?.textViewDidBeginEditing(self) } else { delegate?.textViewDidEndEditing(self) }
        let name = hasFocus ? Self.textDidBeginEditingNotification : Self.textDidEndEditingNotification
        NotificationCenter.default.post(name: name, object: self)
    }

    override func describe(_ element: inout ScreenElement) {
        element.show(text)
        guard isEditable else { return }
        (element.kind, element.notes) = ("field", isFirstResponder ? ["editing"] : [])
        element.tap = { [self] in becomeFirstResponder() }
    }

    private func replace(_ range: NSRange, with string: String) {
        guard delegate?.textView(self, shouldChangeTextIn: range, replacementText: string) != false else { return }
        text = range.length > 0 ? string : text + string
        delegate?.textViewDidChange(self)
        NotificationCenter.default.post(name: Self.textDidChangeNotification, object: self)
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UITextView {
    public nonisolated static let textDidBeginEditingNotification: Notification.Name = .init(
        "UITextViewTextDidBeginEditingNotification")
    public nonisolated static let textDidEndEditingNotification: Notification.Name = .init(
        "UITextViewTextDidEndEditingNotification")
    public nonisolated static let textDidChangeNotification: Notification.Name = .init(
        "UITextViewTextDidChangeNotification")
}

/// Hears of a text view's editing, and may refuse it.
@MainActor @preconcurrency
public protocol UITextViewDelegate: UIScrollViewDelegate {
    func textViewShouldBeginEditing(_ textView: UITextView) -> Bool
    func textViewDidBeginEditing(_ textView: UITextView)
    func textViewShouldEndEditing(_ textView: UITextView) -> Bool
    func textViewDidEndEditing(_ textView: UITextView)
    func textView(_ textView: UITextView, shouldChangeTextIn range: NSRange, replacementText text: String) -> Bool
    func textViewDidChange(_ textView: UITextView)
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UITextViewDelegate {
    public func textViewShouldBeginEditing(_ view: UITextView) -> Bool { optionalMethod(view) ?? true }
    public func textViewDidBeginEditing(_ view: UITextView) { optionalMethod(view) }
    public func textViewShouldEndEditing(_ view: UITextView) -> Bool { optionalMethod(view) ?? true }
    public func textViewDidEndEditing(_ view: UITextView) { optionalMethod(view) }
    public func textView(_ view: UITextView, shouldChangeTextIn range: NSRange, replacementText text: String) -> Bool {
        optionalMethod(view, range, text) ?? true
    }
    public func textViewDidChange(_ view: UITextView) { optionalMethod(view) }
}
