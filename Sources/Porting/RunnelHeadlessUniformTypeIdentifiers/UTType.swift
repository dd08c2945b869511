@_exported import Foundation
import RunnelPortRuntime

/// A kind of file or data. The stand-in has only the common kinds, and traps for any other name, since iOS might know
/// it.
public struct UTType: Hashable, Sendable, CustomStringConvertible {
    /// The type's name, such as "public.png".
    public let identifier: String

    private let parents: [UTType]
    private let extensions: [String]
    private let mimeTypes: [String]

    init(identifier: String, parents: [UTType] = [], extensions: [String] = [], mimeTypes: [String] = []) {
        self.identifier = identifier
        self.parents = parents
        self.extensions = extensions
        self.mimeTypes = mimeTypes
    }

    /// The type of that name.
    public init?(_ identifier: String) { self.init(named: identifier, among: { [$0.identifier] }, conformingTo: nil) }

    /// The type of the files that have an extension.
    public init?(filenameExtension: String, conformingTo supertype: UTType = .data) {
        self.init(named: filenameExtension, among: \.extensions, conformingTo: supertype)
    }

    /// The type that has a MIME type.
    public init?(mimeType: String, conformingTo supertype: UTType = .data) {
        self.init(named: mimeType, among: \.mimeTypes, conformingTo: supertype)
    }

    private init?(named name: String, among names: (UTType) -> [String], conformingTo supertype: UTType?) {
        if name.isEmpty { return nil }
        let type = Self.known.first { names($0).contains(name.lowercased()) && supertype.map($0.conforms) ?? true }
        guard let type else { RunnelGap.trap("a UTType that is not among the common ones") }
        self = type
    }

    /// The usual extension, with no dot.
    public var preferredFilenameExtension: String? { extensions.first }
    /// The usual MIME type.
    public var preferredMIMEType: String? { mimeTypes.first }
    /// The identifier.
    public var description: String { identifier }

    /// Whether this is `type`, or a kind of it.
    public func conforms(to type: UTType) -> Bool { self == type || isSubtype(of: type) }

    /// Whether this is a kind of `type`, and not `type` itself.
    public func isSubtype(of type: UTType) -> Bool { parents.contains { $0.conforms(to: type) } }

    /// Whether `type` is a kind of this, and not this itself.
    public func isSupertype(of type: UTType) -> Bool { type.isSubtype(of: self) }
}
