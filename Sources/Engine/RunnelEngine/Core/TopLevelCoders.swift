/// An encoder that turns a whole value into a format such as JSON.
public protocol TopLevelEncoder {
    /// The encoded form.
    associatedtype Output

    /// Encodes `value`.
    func encode<T: Encodable>(_ value: T) throws -> Output
}

/// A decoder that reads a whole value from a format such as JSON.
public protocol TopLevelDecoder {
    /// The encoded form.
    associatedtype Input

    /// Decodes a value of `type`.
    func decode<T: Decodable>(_ type: T.Type, from: Input) throws -> T
}
