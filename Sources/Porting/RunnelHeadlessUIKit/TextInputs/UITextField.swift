import RunnelHeadlessFoundation

/// One line of text that the user edits. Setting the text from code sends no action or notification, and calls no
/// delegate.
open class UITextField: UIControl, TextInput {
    /// What is drawn round it.
    public enum BorderStyle: Int, Sendable {
        case none, line, bezel, roundedRect
    }

    /// When an accessory is shown.
    public enum ViewMode: Int, Sendable {
        case never, whileEditing, unlessEditing, always
    }

    /// Why editing ended.
    public enum DidEndEditingReason: Int, Sendable {
        case committed
    }

    private var content: TextContent = TextContent()
    private var hint: TextContent = TextContent()
    /// The first key after a secure field takes the focus replaces its text.
    private var replacesTextOnNextKey: Bool = false

    /// The field's text. Setting it to nil gives an empty string.
    open var text: String? {
        get { checked(content.plain ?? "") }
        set { content.plain = checked(newValue) }
    }

    open var attributedText: NSAttributedString? {
        get { checked(content.attributed) }
        set { content.attributed = checked(newValue) }
    }

    open var placeholder: String? {
        get { checked(hint.plain) }
        set { hint.plain = checked(newValue) }
    }

    open var attributedPlaceholder: NSAttributedString? {
        get { checked(hint.attributed) }
        set { hint.attributed = checked(newValue) }
    }

    open weak var delegate: (any UITextFieldDelegate)?
    open var isEditing: Bool { checked(isFirstResponder) }
    open var hasText: Bool { checked(text != "") }
    @_MainThread open var font: UIFont? = .systemFont(ofSize: 17)
    @_MainThread open var textColor: UIColor? = .label
    @_MainThread open var textAlignment: NSTextAlignment = .natural
    @_MainThread open var borderStyle: BorderStyle = .none
    @_MainThread open var clearButtonMode: ViewMode = .never
    @_MainThread open var clearsOnBeginEditing: Bool = false
    @_MainThread open var adjustsFontForContentSizeCategory: Bool = false
    @_MainThread open var isSecureTextEntry: Bool = false
    @_MainThread open var autocapitalizationType: UITextAutocapitalizationType = .sentences
    @_MainThread open var autocorrectionType: UITextAutocorrectionType = .default
    @_MainThread open var keyboardType: UIKeyboardType = .default
    @_MainThread open var returnKeyType: UIReturnKeyType = .default

    open override var canBecomeFirstResponder: Bool {
        isEnabled && delegate?.textFieldShouldBeginEditing(self) != false
    }
    open override var canResignFirstResponder: Bool { delegate?.textFieldShouldEndEditing(self) != false }

    open func textRect(forBounds bounds: CGRect) -> CGRect { LayoutPass.guess(bounds, "the place of a field's text") }
    open func editingRect(forBounds bounds: CGRect) -> CGRect { textRect(forBounds: bounds) }
    open func placeholderRect(forBounds bounds: CGRect) -> CGRect { textRect(forBounds: bounds) }

    // MARK: What the user does

    package func userDidType(_ character: Character) {
        guard character != "\n" else { return userDidReturn() }
        replace(NSRange(endOf: text), with: String(character))
    }

    package func userDidDeleteAll() { if hasText { replace(NSRange(all: text), with: "") } }

    func userDidReturn() {
        guard delegate?.textFieldShouldReturn(self) != false else { return }
        sendActions(for: .editingDidEndOnExit)
        if allControlEvents.contains(.editingDidEndOnExit) { resignFirstResponder() }
    }

    func allowsReplacing(_ range: NSRange, with string: String) -> Bool {
        delegate?.textField(self, shouldChangeCharactersIn: range, replacementString: string) != false
    }

    func textDidChange() {
        sendActions(for: .editingChanged)
        NotificationCenter.default.post(name: Self.textDidChangeNotification, object: self)
        delegate?.textFieldDidChangeSelection(self)
    }

    override func focusDidChange(to hasFocus: Bool) {
        replacesTextOnNextKey = hasFocus && isSecureTextEntry
        if hasFocus, clearsOnBeginEditing, delegate?.textFieldShouldClear(self) != false { text = "" }
        sendActions(for: hasFocus ? .editingDidBegin : .editingDidEnd)
        if hasFocus {
            delegate?.textFieldDidBeginEditing(self)
        } else {
            delegate?.textFieldDidEndEditing(self, reason: .committed)
        }
        let name = hasFocus ? Self.textDidBeginEditingNotification : Self.textDidEndEditingNotification
        NotificationCenter.default.post(name: name, object: self)
    }

    override var primaryEvent: Event { .editingDidEndOnExit }
    override var hasSizeOfItsOwn: Bool { true }

    override func userDidTap() { becomeFirstResponder() }

    override func stateDidChange() {
        super.stateDidChange()
        if !isEnabled { endEditing(true) }
    }

    override func describe(_ element: inout ScreenElement) {
        super.describe(&element)
        element.kind = "field"
        element.show(placeholder, isSecureTextEntry ? String(repeating: "•", count: text?.count ?? 0) : text)
        if isEditing { element.notes.append("editing") }
    }

    private func replace(_ range: NSRange, with string: String) {
        guard allowsReplacing(range, with: string) else { return }
        text = exchange(&replacesTextOnNextKey, with: false) || range.length > 0 ? string : (text ?? "") + string
        textDidChange()
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UITextField {
    public nonisolated static let textDidBeginEditingNotification: Notification.Name = .init(
        "UITextFieldTextDidBeginEditingNotification")
    public nonisolated static let textDidEndEditingNotification: Notification.Name = .init(
        "UITextFieldTextDidEndEditingNotification")
    public nonisolated static let textDidChangeNotification: Notification.Name = .init(
        "UITextFieldTextDidChangeNotification")
}

/// Hears of a field's editing, and may refuse it.
@MainActor @preconcurrency
public protocol UITextFieldDelegate: NSObjectProtocol {
    func textFieldShouldBeginEditing(_ textField: UITextField) -> Bool
    func textFieldDidBeginEditing(_ textField: UITextField)
    func textFieldShouldEndEditing(_ textField: UITextField) -> Bool
    func textFieldDidEndEditing(_ textField: UITextField)
    func textFieldDidEndEditing(_ textField: UITextField, reason: UITextField.DidEndEditingReason)
    func textField(_ textField: UITextField, shouldChangeCharactersIn range: NSRange, replacementString string: String)
        -> Bool
    func textFieldDidChangeSelection(_ textField: UITextField)
    func textFieldShouldClear(_ textField: UITextField) -> Bool
    func textFieldShouldReturn(_ textField: UITextField) -> Bool
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UITextFieldDelegate {
    public func textFieldShouldBeginEditing(_ field: UITextField) -> Bool { optionalMethod(field) ?? true }
    public func textFieldDidBeginEditing(_ field: UITextField) { optionalMethod(field) }
    public func textFieldShouldEndEditing(_ field: UITextField) -> Bool { optionalMethod(field) ?? true }
    public func textFieldDidEndEditing(_ field: UITextField) { optionalMethod(field) }
    public func textFieldDidEndEditing(_ field: UITextField, reason: UITextField.DidEndEditingReason) {
        (optionalMethod(field, reason) as Void?) ?? textFieldDidEndEditing(field)
    }
    public func textField(_ field: UITextField, shouldChangeCharactersIn range: NSRange, replacementString text: String)
        -> Bool
    { optionalMethod(field, range, text) ?? true }
    public func textFieldDidChangeSelection(_ field: UITextField) { optionalMethod(field) }
    public func textFieldShouldClear(_ field: UITextField) -> Bool { optionalMethod(field) ?? true }
    public func textFieldShouldReturn(_ field: UITextField) -> Bool { optionalMethod(field) ?? true }
}
