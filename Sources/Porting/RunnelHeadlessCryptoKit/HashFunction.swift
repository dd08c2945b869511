// CryptoKit's hashes and keys, for tests only: they do not run in constant time, or erase keys from memory.
@_exported import Foundation

/// A way to hash bytes.
public protocol HashFunction {
    /// The type of the hash.
    associatedtype Digest: RunnelHeadlessCryptoKit.Digest

    /// The size of the blocks that it works in.
    static var blockByteCount: Int { get }

    /// Starts with no bytes.
    init()
    /// Adds bytes.
    mutating func update(bufferPointer: UnsafeRawBufferPointer)
    /// The hash of the bytes so far.
    func finalize() -> Digest
}

extension HashFunction {
    /// The hash of `data`.
    public static func hash(data: some DataProtocol) -> Digest {
        var hasher = Self()
        hasher.update(data: data)
        return hasher.finalize()
    }

    /// Adds bytes.
    public mutating func update(data: some DataProtocol) {
        for region in data.regions { region.withUnsafeBytes { update(bufferPointer: $0) } }
    }
}

/// The hash of some bytes.
public protocol Digest: Hashable, Sendable, ContiguousBytes, CustomStringConvertible, Sequence<UInt8> {
    /// How many bytes it has.
    static var byteCount: Int { get }
}
