import RunnelPortProject
import RunnelPortRuntime

/// A type that Linux lacks, declared with no members so that the signatures which name it compile.
struct Placeholder: Hashable, Codable, Sendable {
    enum Shape: String, Codable, Sendable {
        /// Nothing inherits from it, and its only values are constants such as `.cancel`.
        case value
        case superclass
        case classProtocol
        case anyProtocol
    }

    /// Its dotted name.
    let path: String
    let shape: Shape
    let genericArgumentCount: Int
    /// The module that declares it.
    let module: String

    init(_ path: String, in module: String, catalog: Catalog) {
        self.path = path
        self.module = module
        shape = catalog.shape(ofMissing: path.lastName)
        genericArgumentCount = catalog.uses.genericArgumentCounts[path] ?? 0
    }

    /// A nested one is declared at file scope, because a protocol cannot hold a type.
    var identifier: String { path.replacing(".", with: "__") }
    var cause: Cause { .name(path) }
    var isProtocol: Bool { shape == .classProtocol || shape == .anyProtocol }

    /// The placeholder's source. It is one line, so that an error's line number identifies the placeholder.
    var declaration: String {
        let parameters = (0..<genericArgumentCount).map { "T\($0)" }
        let name = "`\(identifier)`" + (parameters.isEmpty ? "" : "<\(parameters.joined(separator: ", "))>")
        let declaration =
            switch shape {
            case .value: "open nonisolated class \(name): RunnelOpaqueValue, @unchecked Sendable {}"
            case .superclass:
                "open nonisolated class \(name): RunnelSuperclass { public init() { super.init(\(path.quoted)) } }"
            case .classProtocol, .anyProtocol:
                "public nonisolated protocol \(name)\(shape == .classProtocol ? ": AnyObject" : "") { "
                    + parameters.map { "associatedtype \($0) = Never; " }.joined()
                    + "}; extension \(Call.unknownType): `\(identifier)` {}"
            }
        guard let dot = path.lastIndex(of: ".") else { return declaration }
        return declaration + "; extension \(path[..<dot]) { public typealias `\(path.lastName)` = \(identifier) }"
    }
}
