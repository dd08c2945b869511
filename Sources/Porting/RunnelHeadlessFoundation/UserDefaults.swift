import Foundation

/// Foundation's `UserDefaults` and its storage, with what Apple's does besides: it announces each change, keeps any URL,
/// and takes key-value calls. A library that is built without the stand-ins gets Linux's class, which shares the
/// storage but does not announce a `set`.
open class UserDefaults: Foundation.UserDefaults {
    private nonisolated(unsafe) static let shared: UserDefaults = UserDefaults()

    /// The app's own settings.
    open override class var standard: UserDefaults { shared }

    // Each of Foundation's other setters ends in this one.
    open override func set(_ value: Any?, forKey defaultName: String) {
        super.set(value, forKey: defaultName)
        announceChange()
    }

    open override func removeObject(forKey defaultName: String) {
        super.removeObject(forKey: defaultName)
        announceChange()
    }

    /// Keeps a file's URL as its path, and any other in an archive.
    open override func set(_ url: URL?, forKey defaultName: String) {
        // A bare `nil` picks this overload, so Foundation's would call it again without end.
        guard let url else { return removeObject(forKey: defaultName) }
        guard !url.isFileURL else { return super.set(url, forKey: defaultName) }
        let object = NSURL(string: url.absoluteString)
        set(
            try? NSKeyedArchiver.archivedData(withRootObject: object as Any, requiringSecureCoding: false),
            forKey: defaultName)
    }

    /// The app's own domain is named by its bundle's identifier.
    open override func removePersistentDomain(forName domainName: String) {
        if domainName == Bundle.main.bundleIdentifier {
            let standard = Foundation.UserDefaults.standard
            for key in standard.dictionaryRepresentation().keys { standard.removeObject(forKey: key) }
        }
        super.removePersistentDomain(forName: domainName)
    }

    /// The same as `object(forKey:)`.
    open func value(forKey key: String) -> Any? { object(forKey: key) }

    /// The same as `set(_:forKey:)`.
    open func setValue(_ value: Any?, forKey key: String) { set(value, forKey: key) }

    private func announceChange() { NotificationCenter.default.post(name: Self.didChangeNotification, object: self) }
}
