// The types that an app's delegates use, so that the delegates compile and a test can make them. No app is launched, so
// nothing calls the delegates.

/// The app's delegate.
@MainActor @preconcurrency
public protocol UIApplicationDelegate: NSObjectProtocol {}

/// A scene's delegate.
@MainActor @preconcurrency
public protocol UISceneDelegate: NSObjectProtocol {}

/// A window scene's delegate.
public protocol UIWindowSceneDelegate: UISceneDelegate {}

extension UIApplication {
    // swift-format-ignore: AllPublicDeclarationsHaveDocumentation
    /// A key for a reason why the app was launched.
    public struct LaunchOptionsKey: RawRepresentable, Hashable, Sendable {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }
    }
}

/// One instance of the app's interface.
open class UIScene: UIResponder {
    /// Why a scene was connected.
    @MainActor @preconcurrency
    open class ConnectionOptions: NSObject {}
}

/// A scene with windows.
open class UIWindowScene: UIScene {
    open var screen: UIScreen { .main }
}

/// The part of a scene that outlives its connection.
@MainActor @preconcurrency
open class UISceneSession: NSObject {
    // swift-format-ignore: AllPublicDeclarationsHaveDocumentation
    /// What a scene is for.
    public struct Role: RawRepresentable, Hashable, Sendable {
        public static let windowApplication: Self = Self(rawValue: "UIWindowSceneSessionRoleApplication")

        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }
    }

    open var role: Role { .windowApplication }
}

/// Names the kind of scene to make.
@MainActor @preconcurrency
open class UISceneConfiguration: NSObject {
    /// Makes a configuration.
    public init(name: String?, sessionRole: UISceneSession.Role) { (self.name, role) = (name, sessionRole) }

    open private(set) var name: String?
    open private(set) var role: UISceneSession.Role
    open var delegateClass: AnyClass?
}

/// The colour of the status bar's text.
public enum UIStatusBarStyle: Int, Sendable {
    case `default`, lightContent
    case darkContent = 3
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// The orientations that a screen supports. The headless device is always in portrait.
public struct UIInterfaceOrientationMask: OptionSet, Sendable {
    public static let portrait: Self = Self(rawValue: 1 << 1)
    public static let portraitUpsideDown: Self = Self(rawValue: 1 << 2)
    public static let landscapeRight: Self = Self(rawValue: 1 << 3)
    public static let landscapeLeft: Self = Self(rawValue: 1 << 4)
    public static let landscape: Self = [.landscapeLeft, .landscapeRight]
    public static let allButUpsideDown: Self = [.portrait, .landscape]
    public static let all: Self = [.allButUpsideDown, .portraitUpsideDown]

    public let rawValue: UInt
    public init(rawValue: UInt) { self.rawValue = rawValue }
}
