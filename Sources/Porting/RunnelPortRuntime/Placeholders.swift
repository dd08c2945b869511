import Foundation

/// The base of a placeholder that nothing inherits from. Its only values are constants, such as `.cancel`.
open class RunnelOpaqueValue: NSObject, Error, Codable, @unchecked Sendable {
    private let name: String

    /// Makes the constant that has this name.
    public required init(runnelConstant name: String) { self.name = name }

    /// Traps.
    public required init(from decoder: any Decoder) throws { RunnelGap.trap("\(Self.self)", .name) }

    /// Traps.
    public func encode(to encoder: any Encoder) throws { RunnelGap.trap("\(Self.self)", .name) }

    /// The constant that has this name.
    public static func runnelConstant(_ name: String) -> Self { Self(runnelConstant: name) }

    /// Two names might be one value, so a difference qualifies the test.
    public override func isEqual(_ object: Any?) -> Bool {
        if let other = object as? RunnelOpaqueValue, type(of: other) == Self.self, other.name == name { return true }
        RunnelGap.qualify("constants of \(Self.self) were told apart by their names")
        return false
    }

    /// The hash is the same for every constant, so a set or a dictionary must call `isEqual`, which qualifies the test.
    public override var hash: Int { 0 }

    /// The constant's name, which qualifies the test.
    public override var description: String {
        RunnelGap.qualify("a constant of \(Self.self) was described by its name")
        return name
    }
}

/// Replaces a type that does not compile, or cannot be inferred. No value of it is ever made.
public final class RunnelUnknown: RunnelOpaqueValue, @unchecked Sendable {}

/// The base of a placeholder that the app inherits from.
open class RunnelSuperclass: NSObject {
    /// Qualifies the test, because nothing calls the overrides that the real class would.
    public init(_ name: String) { RunnelGap.qualify("\(name) is an empty class") }
}

/// Stands where a type inherited from something that it no longer can.
public protocol RunnelDropped {}

/// A property that is added to a type which has lost something. It reports each new instance, and makes the type's
/// synthesized `==`, hash and encoder trap, since they would otherwise ignore a lost property.
public struct RunnelMark: Hashable, Sendable, Encodable {
    private let trap: @Sendable () -> Never

    /// `report` is the trap or the qualification that each new instance makes.
    public init(
        _ report: Void, _ cause: String, _ kind: RunnelGap.Kind, file: StaticString = #filePath, line: UInt = #line
    ) {
        trap = { RunnelGap.trap(cause, kind, file: file, line: line) }
    }

    /// Traps.
    public static func == (mark: Self, _: Self) -> Bool { mark.trap() }
    /// Traps.
    public func hash(into hasher: inout Hasher) { trap() }
    /// Traps.
    public func encode(to encoder: any Encoder) throws { trap() }
}
