/// Selects the algorithm of a `_Hash`. Apple has no such name, and it is public only because `SHA256` and the rest are.
public protocol _HashAlgorithm: Sendable {
    /// The algorithm itself.
    static var definition: _HashDefinition { get }
}

/// An algorithm's name, block size and function.
public struct _HashDefinition: Sendable {
    let name: String
    let blockByteCount: Int
    let hash: @Sendable ([UInt8]) -> [UInt8]
}

/// MD5's algorithm.
public enum _MD5: _HashAlgorithm {
    /// The algorithm itself.
    public static let definition: _HashDefinition = _HashDefinition(name: "MD5", blockByteCount: 64) { md5($0) }
}

/// SHA-1's algorithm.
public enum _SHA1: _HashAlgorithm {
    /// The algorithm itself.
    public static let definition: _HashDefinition = _HashDefinition(name: "SHA1", blockByteCount: 64) { sha1($0) }
}

/// SHA-256's algorithm.
public enum _SHA256: _HashAlgorithm {
    /// The algorithm itself.
    public static let definition: _HashDefinition = _HashDefinition(name: "SHA256", blockByteCount: 64) {
        SHA2<UInt32>().hash($0)
    }
}

/// SHA-384's algorithm.
public enum _SHA384: _HashAlgorithm {
    /// The algorithm itself.
    public static let definition: _HashDefinition = _HashDefinition(name: "SHA384", blockByteCount: 128) {
        Array(SHA2<UInt64>().hash($0, firstPrime: 8).prefix(48))
    }
}

/// SHA-512's algorithm.
public enum _SHA512: _HashAlgorithm {
    /// The algorithm itself.
    public static let definition: _HashDefinition = _HashDefinition(name: "SHA512", blockByteCount: 128) {
        SHA2<UInt64>().hash($0)
    }
}
