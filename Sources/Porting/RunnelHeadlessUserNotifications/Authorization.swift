@_exported import Foundation
import RunnelPortRuntime

/// Whether the user lets the app send notifications.
public enum UNAuthorizationStatus: Int, Sendable {
    case notDetermined, denied, authorized, provisional, ephemeral

    /// Traps for a value that has no case. On iOS that would give a status with no name.
    public init?(rawValue: Int) {
        let all: [Self] = [.notDetermined, .denied, .authorized, .provisional, .ephemeral]
        guard all.indices.contains(rawValue) else { RunnelGap.trap("a UNAuthorizationStatus that has no name") }
        self = all[rawValue]
    }
}

/// The permissions that an app asks for.
public struct UNAuthorizationOptions: OptionSet, Sendable {
    /// The options, as bits.
    public let rawValue: UInt

    /// Makes options from their bits.
    public init(rawValue: UInt) { self.rawValue = rawValue }

    /// A number on the app's icon.
    public static let badge: Self = Self(rawValue: 1 << 0)
    /// Sounds.
    public static let sound: Self = Self(rawValue: 1 << 1)
    /// Alerts.
    public static let alert: Self = Self(rawValue: 1 << 2)
    /// Notifications in a car.
    public static let carPlay: Self = Self(rawValue: 1 << 3)
    /// Sounds even when the device is muted.
    public static let criticalAlert: Self = Self(rawValue: 1 << 4)
    /// A button that leads to the app's own settings.
    public static let providesAppNotificationSettings: Self = Self(rawValue: 1 << 5)
    /// Quiet notifications, without asking first.
    public static let provisional: Self = Self(rawValue: 1 << 6)
}
