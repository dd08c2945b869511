import Synchronization

/// Tells subscribers and subscriptions apart, including those that are values.
public struct CombineIdentifier: Hashable, CustomStringConvertible {
    private static let lastIssued: Atomic<UInt> = Atomic(0)

    private let number: UInt

    /// Creates an identifier that differs from every other.
    public init() {
        number = Self.lastIssued.wrappingAdd(1, ordering: .relaxed).newValue
    }

    /// Creates the identifier of `object`, which is its address.
    public init(_ object: AnyObject) {
        number = UInt(bitPattern: ObjectIdentifier(object))
    }

    /// The identifier in hexadecimal, such as `0x2a`.
    public var description: String { "0x" + String(number, radix: 16) }
}

/// A type that has a ``CombineIdentifier``. Classes need no code to conform.
public protocol CustomCombineIdentifierConvertible {
    /// The identity of this subscriber or subscription.
    var combineIdentifier: CombineIdentifier { get }
}

extension CustomCombineIdentifierConvertible where Self: AnyObject {
    /// The object's address.
    public var combineIdentifier: CombineIdentifier { CombineIdentifier(self) }
}
