extension UIApplication {
    /// The app is about to come to the foreground. Posting `willEnterForegroundNotification` sends it.
    public struct WillEnterForegroundMessage: NotificationCenter.MainActorMessage {
        /// Who sends it.
        public typealias Subject = UIApplication

        /// The name of its notification.
        public static var name: Notification.Name { willEnterForegroundNotification }
    }
}

/// Posts the message for each notification, which Linux's Foundation does not do by itself.
private nonisolated(unsafe) let foregroundRelay: any NSObjectProtocol = NotificationCenter.default.addObserver(
    forName: UIApplication.willEnterForegroundNotification, object: nil, queue: nil
) { _ in
    MainActor.assumeIsolated {
        NotificationCenter.default.post(UIApplication.WillEnterForegroundMessage(), subject: UIApplication.shared)
    }
}

extension NotificationCenter.MessageIdentifier
where Self == NotificationCenter.BaseMessageIdentifier<UIApplication.WillEnterForegroundMessage> {
    /// The app is about to come to the foreground.
    public static var willEnterForeground: Self { withExtendedLifetime(foregroundRelay) { Self() } }
}
