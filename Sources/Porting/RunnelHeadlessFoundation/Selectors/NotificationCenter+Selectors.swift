import Foundation
import Synchronization

extension NotificationCenter {
    /// Calls a method of `observer`, on the posting thread, until the observer is removed or freed.
    public func addObserver(_ observer: Any, selector aSelector: Selector, name aName: Notification.Name?, object: Any?)
    {
        let observer = observer as AnyObject
        let target = WeakTarget(object: observer)
        let token = addObserver(forName: aName, object: object, queue: nil) { notification in
            if let observer = target.object { aSelector.send(to: observer, with: notification) }
        }
        let registration = Registration(
            center: self, target: target, observer: ObjectIdentifier(observer), name: aName,
            sender: identity(of: object),
            token: token)
        Registration.remove { $0.target.object == nil }
        Registration.all.withLock { $0.append(registration) }
    }

    // Foundation's `removeObserver` methods take `Any`, and do not know the observers that were added with a selector.
    // For an argument of a class type, the compiler prefers the overloads below.

    /// Stops all that `observer` observes.
    public func removeObserver(_ observer: AnyObject) { removeObserver(observer, name: nil, object: nil) }

    /// Stops what `observer` observes under a name or from a sender. Nil matches any.
    public func removeObserver(_ observer: AnyObject, name aName: Notification.Name?, object: Any?) {
        let (identifier, sender) = (ObjectIdentifier(observer), identity(of: object))
        Registration.remove {
            $0.center === self && $0.observer == identifier && (aName == nil || $0.name == aName)
                && (sender == nil || $0.sender == sender)
        }
        removeObserver(observer as Any, name: aName, object: object)
    }
}

private func identity(of object: Any?) -> ObjectIdentifier? { object.map { ObjectIdentifier($0 as AnyObject) } }

private struct WeakTarget: @unchecked Sendable {
    weak var object: AnyObject?
}

private struct Registration: @unchecked Sendable {
    static let all: Mutex<[Registration]> = Mutex([])

    weak var center: NotificationCenter?
    let target: WeakTarget
    /// An observer that removes itself as it is freed can no longer be found by a weak reference.
    let observer: ObjectIdentifier
    let name: Notification.Name?
    let sender: ObjectIdentifier?
    let token: any NSObjectProtocol

    /// `isRemoved` runs outside the lock, since it may free an observer, which may then remove itself.
    static func remove(where isRemoved: (Registration) -> Bool) {
        for registration in all.withLock({ $0 }).filter(isRemoved) {
            all.withLock { $0.removeAll { $0.token === registration.token } }
            registration.center?.removeObserver(registration.token as Any)
        }
    }
}
