/// The light or the dark appearance.
public enum UIUserInterfaceStyle: Int, Sendable {
    case unspecified, light, dark
}

/// The traits of a view's environment. The stand-in has only the light or dark appearance.
open class UITraitCollection: NSObject, @unchecked Sendable {
    /// The device's, which is in the light appearance.
    public static let current: UITraitCollection = UITraitCollection(userInterfaceStyle: .light)

    /// The appearance.
    public let userInterfaceStyle: UIUserInterfaceStyle

    /// Makes a collection with an appearance alone.
    public init(userInterfaceStyle: UIUserInterfaceStyle) { self.userInterfaceStyle = userInterfaceStyle }

    open override func isEqual(_ object: Any?) -> Bool {
        (object as? UITraitCollection)?.userInterfaceStyle == userInterfaceStyle
    }

    open override var hash: Int { userInterfaceStyle.rawValue }
}

/// A view or a view controller, which has a trait collection.
@MainActor @preconcurrency
public protocol UITraitEnvironment: NSObjectProtocol {
    var traitCollection: UITraitCollection { get }
}

extension UIView: UITraitEnvironment {}
extension UIViewController: UITraitEnvironment {}

/// A kind of trait. The only one here never changes.
public protocol UITraitDefinition {}

/// The reader's size of text, which is always the default.
public struct UITraitPreferredContentSizeCategory: UITraitDefinition {}

/// Stands for a handler that was registered.
@MainActor @preconcurrency
public protocol UITraitChangeRegistration: NSObjectProtocol {}

extension UITraitEnvironment {
    /// Registers a handler for traits that never change here.
    @discardableResult
    public func registerForTraitChanges<Environment: UITraitEnvironment>(
        _ traits: [any UITraitDefinition.Type], handler: @escaping (Environment, UITraitCollection) -> Void
    ) -> any UITraitChangeRegistration {
        TraitRegistration()
    }
}

private final class TraitRegistration: NSObject, UITraitChangeRegistration {}
