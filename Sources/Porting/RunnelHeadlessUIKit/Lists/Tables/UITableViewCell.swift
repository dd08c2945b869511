/// A row of a table.
open class UITableViewCell: UIView, ListCell {
    /// Makes a cell.
    public init(style: CellStyle, reuseIdentifier: String?) {
        (self.style, self.reuseIdentifier) = (style, reuseIdentifier)
        super.init(frame: CGRect(x: 0, y: 0, width: 320, height: 44))
    }

    /// Makes a cell from a storyboard or a nib.
    public required init?(coder: NSCoder) { super.init(coder: coder) }

    /// Makes a cell that is not reused.
    public override convenience init(frame: CGRect) { self.init(style: .default, reuseIdentifier: nil) }

    @_MainThread open internal(set) var reuseIdentifier: String?

    open func prepareForReuse() {
        setSelected(false, animated: false)
        setNeedsUpdateConfiguration()
    }

    // MARK: Content

    var style: CellStyle = .default
    private lazy var content: CellContent = {
        // UIKit adds the content view when it is first needed, over any view that the app has added to the cell itself.
        let content = CellContent(of: self)
        for view in [content.view, accessoryView].compactMap(\.self) { bringSubviewToFront(view) }
        return content
    }()
    lazy var ownImageView: UIImageView = added(UIImageView())
    lazy var labels: [UILabel] = [added(UILabel()), added(UILabel())]

    open var contentView: UIView { checked(content.view) }
    open var imageView: UIImageView? { checked(contentConfiguration == nil ? ownImageView : nil) }
    open var textLabel: UILabel? { checked(contentConfiguration == nil ? labels[0] : nil) }
    open var detailTextLabel: UILabel? { checked(contentConfiguration == nil && style != .default ? labels[1] : nil) }

    @_MainThread open var backgroundView: UIView? { didSet { replace(oldValue, with: backgroundView, at: 0) } }
    @_MainThread open var selectedBackgroundView: UIView?
    @_MainThread open var accessoryView: UIView? { didSet { replace(oldValue, with: accessoryView) } }
    @_MainThread open var accessoryType: AccessoryType = .none
    @_MainThread open var editingAccessoryType: AccessoryType = .none
    @_MainThread open var selectionStyle: SelectionStyle = .default
    @_MainThread open var separatorInset: UIEdgeInsets = .zero
    @_MainThread open var indentationLevel: Int = 0
    @_MainThread open var indentationWidth: CGFloat = 10
    @_MainThread open var showsReorderControl: Bool = false

    private func added<View: UIView>(_ view: View) -> View {
        view.place(at: .zero, isKnown: false)
        contentView.addSubview(view)
        return view
    }

    // MARK: State

    private var state: UICellConfigurationState = UICellConfigurationState(traitCollection: .current) {
        didSet { if state != oldValue { setNeedsUpdateConfiguration() } }
    }

    open var isSelected: Bool {
        get { checked(state.isSelected) }
        set { setSelected(newValue, animated: false) }
    }

    open var isHighlighted: Bool {
        get { checked(state.isHighlighted) }
        set { setHighlighted(newValue, animated: false) }
    }

    open var isEditing: Bool {
        get { checked(state.isEditing) }
        set { setEditing(newValue, animated: false) }
    }

    open func setSelected(_ selected: Bool, animated: Bool) { state.isSelected = selected }
    open func setHighlighted(_ highlighted: Bool, animated: Bool) { state.isHighlighted = highlighted }
    open func setEditing(_ editing: Bool, animated: Bool) { state.isEditing = editing }

    // MARK: Configurations

    /// What is called after `updateConfiguration(using:)`.
    public typealias ConfigurationUpdateHandler = (_ cell: UITableViewCell, _ state: UICellConfigurationState) -> Void

    open var contentConfiguration: (any UIContentConfiguration)? {
        get { checked(content.configuration) }
        set { content.configuration = checked(newValue) }
    }

    @_MainThread open var backgroundConfiguration: UIBackgroundConfiguration?
    @_MainThread open var automaticallyUpdatesContentConfiguration: Bool = true
    @_MainThread open var configurationUpdateHandler: ConfigurationUpdateHandler? {
        didSet { setNeedsUpdateConfiguration() }
    }

    open var configurationState: UICellConfigurationState {
        var current = state
        (current.traitCollection, current.isDisabled) = (traitCollection, !isUserInteractionEnabled)
        return current
    }

    open func defaultContentConfiguration() -> UIListContentConfiguration { .cell() }
    open func setNeedsUpdateConfiguration() { content.setNeedsUpdate() }
    open func updateConfiguration(using state: UICellConfigurationState) {}

    open override func layoutSubviews() {
        content.updateConfiguration(of: self) { configurationUpdateHandler?(self, $0) }
    }

    // MARK: For the user

    /// The segues that a storyboard attached to it.
    var onSelection: (() -> Void)?
    var onAccessory: (() -> Void)?
    /// Whether the table gave it no height.
    var isCollapsed: Bool = false

    override func describe(_ element: inout ScreenElement) {
        element.kind = "cell"
        element.isHidden = element.isHidden || isCollapsed
        if isSelected { element.notes.append("selected") }
        if accessoryType == .checkmark, accessoryView == nil { element.notes.append("checked") }
        guard let table = superview as? UITableView else { return }
        element.tap = { table.userDidTap(self) }
        element.swipe = { table.swipeButtons(of: self) }
        guard accessoryView == nil, [.detailButton, .detailDisclosureButton].contains(accessoryType) else { return }
        element.children.append(
            ScreenElement(kind: "button", texts: ["More Info"], tap: { table.userDidTapAccessory(of: self) }))
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UITableViewCell {
    public enum CellStyle: Int, Sendable {
        case `default`, value1, value2, subtitle
    }

    public enum SeparatorStyle: Int, Sendable {
        case none, singleLine
    }

    public enum SelectionStyle: Int, Sendable {
        case none, blue, gray, `default`
    }

    public enum EditingStyle: Int, Sendable {
        case none, delete, insert
    }

    public enum AccessoryType: Int, Sendable {
        case none, disclosureIndicator, detailDisclosureButton, checkmark, detailButton
    }
}
