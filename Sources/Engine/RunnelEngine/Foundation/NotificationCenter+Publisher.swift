import Foundation

extension NotificationCenter {
    /// Publishes the notifications called `name`, from `object` or else from anyone.
    public func publisher(for name: Notification.Name, object: AnyObject? = nil) -> Publisher {
        Publisher(center: self, name: name, object: object)
    }

    /// Publishes notifications on the thread that posts them. A subscriber with no demand misses them.
    public struct Publisher: RunnelEngine.Publisher, Equatable {
        /// The notifications.
        public typealias Output = Notification

        /// It cannot fail.
        public typealias Failure = Never

        /// The center that it observes.
        public let center: NotificationCenter

        /// The name of the notifications.
        public let name: Notification.Name

        /// Their sender, or `nil` for any.
        public let object: AnyObject?

        /// Creates the publisher from its parts.
        public init(center: NotificationCenter, name: Notification.Name, object: AnyObject? = nil) {
            self.center = center
            self.name = name
            self.object = object
        }

        /// Adds an observer for `subscriber`, which holds the center and the object until it is cancelled.
        public func receive<S: Subscriber>(subscriber: S) where S.Input == Notification, S.Failure == Never {
            nonisolated(unsafe) let stage = Stage(
                "NotificationCenter Observer", subscriber)
            let observer = center.addObserver(forName: name, object: object, queue: nil) { notification in
                stage.serially {
                    if stage.subscription.takeDemand() { stage.emit(notification) }
                }
            }
            stage.subscription.handlers.close = { withExtendedLifetime(object) { center.removeObserver(observer) } }
            stage.start()
        }

        /// Whether both have the same name, and the very same center and object.
        public static func == (lhs: Publisher, rhs: Publisher) -> Bool {
            lhs.center === rhs.center && lhs.name == rhs.name && lhs.object === rhs.object
        }
    }
}
