/// The app, which is active unless a test says otherwise. It records the links that it is asked to open.
@MainActor @preconcurrency
public final class UIApplication: NSObject {
    /// A key for an option of `open`.
    public struct OpenExternalURLOptionsKey: RawRepresentable, Hashable, Sendable {
        /// The key's name.
        public let rawValue: String

        /// Makes a key from its name.
        public init(rawValue: String) { self.rawValue = rawValue }
    }

    /// Whether an app is in the foreground, and receiving events.
    public enum State: Int, Sendable {
        case active, inactive, background
    }

    /// The one app.
    public static let shared: UIApplication = UIApplication()

    /// The link to the app's page in Settings.
    public nonisolated static let openSettingsURLString: String = "app-settings:"

    /// The link to the app's notification settings.
    public nonisolated static let openNotificationSettingsURLString: String = "app-settings:notifications"

    /// The app's state, which a test sets through `HeadlessDevice`.
    public package(set) var applicationState: State = .active

    /// Whether the app asks for the screen to stay on.
    public var isIdleTimerDisabled: Bool = false

    /// The number on the app's icon.
    public var applicationIconBadgeNumber: Int = 0

    package static let systemSchemes: Set<String> = ["http", "https", "mailto", "tel", "sms", "app-settings"]
    package var openableSchemes: Set<String> = systemSchemes
    package var openedURLs: [URL] = []

    private override init() {}

    /// Whether some app on the device takes the link's scheme.
    public func canOpenURL(_ url: URL) -> Bool { openableSchemes.contains(url.scheme?.lowercased() ?? "") }

    /// Records the link, and says later, on the main queue, whether it could be opened.
    @preconcurrency
    public func open(
        _ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:],
        completionHandler completion: (@MainActor @Sendable (Bool) -> Void)? = nil
    ) {
        openedURLs.append(url)
        let succeeded = canOpenURL(url)
        if let completion { DispatchQueue.main.async { completion(succeeded) } }
    }

    /// Records the link, and returns whether it could be opened.
    @discardableResult
    public func open(_ url: URL, options: [OpenExternalURLOptionsKey: Any] = [:]) async -> Bool {
        openedURLs.append(url)
        return canOpenURL(url)
    }
}

// The stand-in never posts these. A test posts them in the system's place.
extension UIApplication {
    /// The app has launched.
    public nonisolated static let didFinishLaunchingNotification: Notification.Name = .init(
        "UIApplicationDidFinishLaunchingNotification")

    /// The app has become active.
    public nonisolated static let didBecomeActiveNotification: Notification.Name = .init(
        "UIApplicationDidBecomeActiveNotification")

    /// The app is about to stop being active.
    public nonisolated static let willResignActiveNotification: Notification.Name = .init(
        "UIApplicationWillResignActiveNotification")

    /// The app has gone to the background.
    public nonisolated static let didEnterBackgroundNotification: Notification.Name = .init(
        "UIApplicationDidEnterBackgroundNotification")

    /// The app is about to come to the foreground.
    public nonisolated static let willEnterForegroundNotification: Notification.Name = .init(
        "UIApplicationWillEnterForegroundNotification")

    /// The app is about to end.
    public nonisolated static let willTerminateNotification: Notification.Name = .init(
        "UIApplicationWillTerminateNotification")

    /// The app is short of memory.
    public nonisolated static let didReceiveMemoryWarningNotification: Notification.Name = .init(
        "UIApplicationDidReceiveMemoryWarningNotification")

    /// The app has seen midnight or a change of time zone.
    public nonisolated static let significantTimeChangeNotification: Notification.Name = .init(
        "UIApplicationSignificantTimeChangeNotification")
}
