import Foundation

/// A message for a log. Private values are hidden as it is made, so it never holds them.
public struct OSLogMessage: ExpressibleByStringInterpolation {
    let text: String

    /// Makes a message with no values.
    public init(stringLiteral value: String) { text = value }

    /// Makes a message with values.
    public init(stringInterpolation: OSLogInterpolation) { text = stringInterpolation.text }
}

/// How a floating-point number is written.
public struct OSLogFloatFormatting {
    fileprivate let precision: Int

    /// Six digits after the point.
    public static var fixed: OSLogFloatFormatting { .fixed(precision: 6) }

    /// That many digits after the point.
    public static func fixed(precision: @autoclosure @escaping () -> Int) -> OSLogFloatFormatting {
        OSLogFloatFormatting(precision: precision())
    }
}

/// Builds a message. It takes the types that Apple's takes, in escaping closures, so that `self.` is needed here too.
public struct OSLogInterpolation: StringInterpolationProtocol {
    fileprivate var text: String = ""

    /// Starts an empty message.
    public init(literalCapacity: Int, interpolationCount: Int) {}

    /// Adds text, which is always public.
    public mutating func appendLiteral(_ literal: String) { text += literal }

    /// Adds a string.
    public mutating func appendInterpolation(
        _ value: @autoclosure @escaping () -> String, privacy: OSLogPrivacy = .auto
    ) {
        text += privacy.applied(to: value(), isScalar: false)
    }

    /// Adds a value's description. Integers and Booleans are public unless `privacy` says otherwise.
    @_disfavoredOverload
    public mutating func appendInterpolation<T: CustomStringConvertible>(
        _ value: @autoclosure @escaping () -> T, privacy: OSLogPrivacy = .auto
    ) {
        text += privacy.applied(
            to: value().description, isScalar: T.self is any BinaryInteger.Type || T.self is Bool.Type)
    }

    /// Adds a floating-point number, which is public unless `privacy` says otherwise.
    public mutating func appendInterpolation(
        _ value: @autoclosure @escaping () -> Double, format: OSLogFloatFormatting = .fixed,
        privacy: OSLogPrivacy = .auto
    ) {
        text += privacy.applied(to: String(format: "%.\(format.precision)f", value()), isScalar: true)
    }

    /// Adds a floating-point number, which is public unless `privacy` says otherwise.
    public mutating func appendInterpolation(
        _ value: @autoclosure @escaping () -> Float, format: OSLogFloatFormatting = .fixed,
        privacy: OSLogPrivacy = .auto
    ) {
        appendInterpolation(Double(value()), format: format, privacy: privacy)
    }

    /// Adds an integer, which is public unless `privacy` says otherwise.
    public mutating func appendInterpolation(_ value: @autoclosure @escaping () -> Int, privacy: OSLogPrivacy = .auto) {
        text += privacy.applied(to: String(value()), isScalar: true)
    }

    /// Adds an error.
    @_disfavoredOverload
    public mutating func appendInterpolation(
        _ value: @autoclosure @escaping () -> (any Error)?, privacy: OSLogPrivacy = .auto
    ) {
        appendInterpolation(value().map { String(describing: $0) } ?? "(null)", privacy: privacy)
    }

    /// Adds a type's name.
    public mutating func appendInterpolation(
        _ value: @autoclosure @escaping () -> any Any.Type, privacy: OSLogPrivacy = .auto
    ) {
        appendInterpolation(String(describing: value()), privacy: privacy)
    }
}
