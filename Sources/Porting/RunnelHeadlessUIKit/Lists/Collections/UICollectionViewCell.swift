/// A cell, a header or a footer of a collection.
open class UICollectionReusableView: UIView, ReusableView {
    @_MainThread open internal(set) var reuseIdentifier: String?

    open func prepareForReuse() {}
}

/// An item of a collection.
open class UICollectionViewCell: UICollectionReusableView, ListCell {
    /// What is called after `updateConfiguration(using:)`.
    public typealias ConfigurationUpdateHandler = (_ cell: UICollectionViewCell, _ state: UICellConfigurationState) ->
        Void

    private lazy var content: CellContent = CellContent(of: self)

    open var contentView: UIView { checked(content.view) }
    @_MainThread open var backgroundView: UIView? { didSet { replace(oldValue, with: backgroundView, at: 0) } }
    @_MainThread open var selectedBackgroundView: UIView?
    @_MainThread open var isSelected: Bool = false {
        didSet { if isSelected != oldValue { setNeedsUpdateConfiguration() } }
    }
    @_MainThread open var isHighlighted: Bool = false {
        didSet { if isHighlighted != oldValue { setNeedsUpdateConfiguration() } }
    }

    open override func prepareForReuse() { setNeedsUpdateConfiguration() }

    // MARK: Configurations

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
        var state = UICellConfigurationState(traitCollection: traitCollection)
        (state.isSelected, state.isHighlighted, state.isDisabled) = (
            isSelected, isHighlighted, !isUserInteractionEnabled
        )
        state.isEditing = (superview as? UICollectionView)?.isEditing ?? false
        return state
    }

    open func setNeedsUpdateConfiguration() { content.setNeedsUpdate() }
    open func updateConfiguration(using state: UICellConfigurationState) {}

    open override func layoutSubviews() {
        content.updateConfiguration(of: self) { configurationUpdateHandler?(self, $0) }
    }

    // MARK: For the user

    /// The segue that a storyboard attached to it.
    var onSelection: (() -> Void)?

    override func describe(_ element: inout ScreenElement) {
        element.kind = "cell"
        if isSelected { element.notes.append("selected") }
        guard let collection = superview as? UICollectionView else { return }
        element.tap = { collection.userDidTap(self) }
        element.swipe = { collection.swipeButtons(of: self) }
    }
}

/// A cell that looks like a table's.
open class UICollectionViewListCell: UICollectionViewCell {
    @_MainThread open var accessories: [UICellAccessory] = []
    @_MainThread open var indentationLevel: Int = 0

    open func defaultContentConfiguration() -> UIListContentConfiguration { .cell() }

    override func describe(_ element: inout ScreenElement) {
        super.describe(&element)
        if accessories.contains(where: \.isCheckmark) { element.notes.append("checked") }
    }
}

/// A mark at the end of a list's cell.
public struct UICellAccessory {
    fileprivate let isCheckmark: Bool

    /// A chevron.
    public static func disclosureIndicator() -> Self { Self(isCheckmark: false) }
    /// A tick.
    public static func checkmark() -> Self { Self(isCheckmark: true) }
}
