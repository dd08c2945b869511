import Foundation
import RunnelPortRuntime
import Synchronization

/// A method to call on an object that is given later. `runnel-port` writes one in the place of each `#selector`.
public struct Selector: Hashable, Sendable, CustomStringConvertible, ExpressibleByStringLiteral {
    /// Its name in Objective-C, such as `tappedWithSender:`.
    public let description: String
    private var method: RunnelMembers.Member?

    /// The actions that storyboards name. Sending one that is missing crashes, as on a device. Any other unknown
    /// selector traps, because it may name a method of Apple's.
    private static let actions: Mutex<Set<String>> = Mutex([])

    /// Names a method that is looked for when it is sent.
    public init(_ name: String) { description = name }

    /// The same, from a literal.
    public init(stringLiteral name: String) { self.init(name) }

    /// Names a method with no arguments, as in `Selector("reload", in: Model.self) { $0.reload }`.
    public init<Owner, Result>(
        _ name: String, in _: Owner.Type, method: @escaping @Sendable (Owner) -> @MainActor () -> Result
    ) {
        self.init(name, of: Owner.self, .init { (owner: Owner, _) in method(owner)() })
    }

    /// Names a method with one argument, as in `Selector("tick", in: Model.self) { $0.tick(_:) }`.
    public init<Owner, Argument, Result>(
        _ name: String, in _: Owner.Type, method: @escaping @Sendable (Owner) -> @MainActor (Argument) -> Result
    ) {
        self.init(
            name.hasSuffix(":") ? name : name + ":", of: Owner.self,
            .init { (owner: Owner, arguments) in method(owner)(arguments[0]) })
    }

    /// Names a method with two arguments, such as an action that takes its sender and its event.
    public init<Owner, First, Second, Result>(
        _ name: String, in _: Owner.Type, method: @escaping @Sendable (Owner) -> @MainActor (First, Second) -> Result
    ) {
        self.init(
            name.hasSuffix(":") ? name : name + "::", of: Owner.self,
            .init { (owner: Owner, arguments) in method(owner)(arguments[0], arguments[1]) })
    }

    /// Names an action that a storyboard connects.
    package init(action name: String) {
        self.init(name)
        Self.actions.withLock { _ = $0.insert(name) }
    }

    private init(_ name: String, of owner: Any.Type, _ method: RunnelMembers.Member) {
        description = name
        self.method = method
        RunnelMembers.add(name, of: owner, method)
    }

    /// Whether both have one name.
    public static func == (lhs: Selector, rhs: Selector) -> Bool { lhs.description == rhs.description }

    /// Hashes the name.
    public func hash(into hasher: inout Hasher) { hasher.combine(description) }

    package func isUnderstood(by object: Any) -> Bool { method(of: object) != nil }

    /// The method is given as many of the arguments as it takes.
    @discardableResult
    package func send(to target: Any, with arguments: Any?...) -> Any {
        if let method = method(of: target) { return method.call(on: target, arguments) }
        guard Self.actions.withLock({ $0.contains(description) }) else {
            RunnelGap.trap("the selector \(description) of \(type(of: target))")
        }
        fatalError(
            "NSInvalidArgumentException: -[\(type(of: target)) \(description)]: unrecognized selector sent to instance")
    }

    private func method(of target: Any) -> RunnelMembers.Member? {
        if let method, method.isOf(target) { return method }
        return RunnelMembers.member(description, of: target).flatMap { $0.type == nil ? $0 : nil }
    }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The selector of that name.
public func NSSelectorFromString(_ aSelectorName: String) -> Selector { Selector(aSelectorName) }

// swift-format-ignore: AlwaysUseLowerCamelCase
/// A selector's name.
public func NSStringFromSelector(_ aSelector: Selector) -> String { aSelector.description }
