/// The state for which a cell is configured.
public protocol UIConfigurationState {
    init(traitCollection: UITraitCollection)
    var traitCollection: UITraitCollection { get set }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// A cell's state.
public struct UICellConfigurationState: UIConfigurationState, Hashable {
    public var traitCollection: UITraitCollection
    public var isDisabled: Bool = false
    public var isHighlighted: Bool = false
    public var isSelected: Bool = false
    public var isEditing: Bool = false

    public init(traitCollection: UITraitCollection) { self.traitCollection = traitCollection }
}

/// Describes what a cell shows, and makes the view that shows it.
public protocol UIContentConfiguration {
    @MainActor func makeContentView() -> any UIView & UIContentView
    func updated(for state: any UIConfigurationState) -> Self
}

/// The view of a content configuration.
@MainActor @preconcurrency
public protocol UIContentView: NSObjectProtocol {
    var configuration: any UIContentConfiguration { get set }
    func supports(_ configuration: any UIContentConfiguration) -> Bool
}

extension UIContentView {
    /// Whether it is of the type that the view has now.
    public func supports(_ configuration: any UIContentConfiguration) -> Bool {
        type(of: configuration) == type(of: self.configuration)
    }
}

/// The content view of a cell, a header or a footer, and the configuration that it may be made from.
@MainActor
final class CellContent {
    private(set) var view: UIView = UIView()
    /// Whether the cell's configuration is to be updated at its next layout.
    private var isStale: Bool = true
    private unowned let owner: UIView

    init(of owner: UIView) {
        self.owner = owner
        owner.fill(with: view, at: 0)
    }

    var configuration: (any UIContentConfiguration)? {
        didSet {
            owner.checkThread("contentConfiguration")
            if let configuration, let shown = view as? any UIContentView, shown.supports(configuration) {
                shown.configuration = configuration
            } else if configuration != nil || oldValue != nil {
                view.removeFromSuperview()
                view = configuration?.makeContentView() ?? UIView()
                owner.fill(with: view, at: 0)
            }
        }
    }

    func setNeedsUpdate() {
        isStale = true
        owner.setNeedsLayout()
    }

    /// What a cell does at layout if its state has changed, in UIKit's order. `handler` is its update handler.
    func updateConfiguration(of cell: some ListCell, handler: (UICellConfigurationState) -> Void) {
        guard isStale else { return }
        isStale = false
        let state = cell.configurationState
        if cell.automaticallyUpdatesContentConfiguration {
            cell.contentConfiguration = cell.contentConfiguration?.updated(for: state)
        }
        cell.updateConfiguration(using: state)
        handler(state)
    }
}

extension UIView {
    /// Swaps one subview for another, when a property such as `backgroundView` is set.
    func replace(_ old: UIView?, with new: UIView?, at index: Int = .max) {
        guard old !== new else { return }
        if old?.superview === self { old?.removeFromSuperview() }
        new?.leaveSizeToLayout()
        if let new { insertSubview(new, at: index) }
    }
}
