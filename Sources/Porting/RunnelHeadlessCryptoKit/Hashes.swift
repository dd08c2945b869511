import Foundation

/// SHA-256.
public typealias SHA256 = _Hash<_SHA256>
/// SHA-384.
public typealias SHA384 = _Hash<_SHA384>
/// SHA-512.
public typealias SHA512 = _Hash<_SHA512>
/// What SHA-256 gives.
public typealias SHA256Digest = SHA256.Digest
/// What SHA-384 gives.
public typealias SHA384Digest = SHA384.Digest
/// What SHA-512 gives.
public typealias SHA512Digest = SHA512.Digest

/// Hashes that are no longer safe against an attacker.
public enum Insecure {
    /// MD5.
    public typealias MD5 = _Hash<_MD5>
    /// SHA-1.
    public typealias SHA1 = _Hash<_SHA1>
    /// What MD5 gives.
    public typealias MD5Digest = MD5.Digest
    /// What SHA-1 gives.
    public typealias SHA1Digest = SHA1.Digest
}

/// The one type behind `SHA256` and the other hash functions. Apple has no such name.
public struct _Hash<Algorithm: _HashAlgorithm>: HashFunction, Sendable {
    /// The hash of some bytes.
    public struct Digest: RunnelHeadlessCryptoKit.Digest {
        fileprivate let bytes: [UInt8]

        /// How many bytes it has.
        public static var byteCount: Int { Algorithm.definition.hash([]).count }

        /// The algorithm's name, and the bytes in hexadecimal.
        public var description: String {
            "\(Algorithm.definition.name) digest: " + bytes.map { String(format: "%02x", $0) }.joined()
        }

        /// Goes through the bytes.
        public func makeIterator() -> Array<UInt8>.Iterator { bytes.makeIterator() }

        /// Lends the bytes.
        public func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
            try bytes.withUnsafeBytes(body)
        }
    }

    /// The size of the blocks that it works in.
    public static var blockByteCount: Int { Algorithm.definition.blockByteCount }
    /// How many bytes a digest has.
    public static var byteCount: Int { Digest.byteCount }

    private var message: [UInt8] = []

    /// Starts with no bytes.
    public init() {}

    /// Adds bytes.
    public mutating func update(bufferPointer: UnsafeRawBufferPointer) { message += bufferPointer }

    /// The hash of the bytes so far.
    public func finalize() -> Digest { Digest(bytes: Algorithm.definition.hash(message)) }
}
