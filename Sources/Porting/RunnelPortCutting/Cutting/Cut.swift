import RunnelPortProject
import RunnelPortRuntime
import SwiftSyntax

/// One change that the compiler's errors called for.
struct Cut: Equatable, Codable, Sendable {
    enum Kind: String, Codable, Sendable {
        /// Code became a trap, or was removed.
        case statement, body, value, property, type, attribute, conformance, declaration
        /// Code was spelled another way, and means what it did.
        case spelling
        /// A witness that traps was added.
        case witness
        /// A class got an override that calls one in its extension.
        case override
        /// A type got a property that reports each new instance.
        case mark
        /// An expression reports that it ran.
        case note
        /// A function was added by which the runner starts a test, or by which a member is found by its name.
        case entryPoint
    }

    struct ID: Hashable {
        let kind: Kind
        let range: Range<Int>
        let detail: String
    }

    let kind: Kind
    /// The bytes of the syntax that the cut is about. The cut is discarded if another cut removes those bytes.
    var range: Range<Int>
    let cause: Cause
    var edits: [Edit]
    /// Tells cuts of one kind and range apart.
    var detail: String = ""
    /// What is no longer as the app declared it.
    var losses: [Loss] = []
    /// The text to add instead, if the text that the cut added does not compile.
    var fallback: String?

    init(_ kind: Kind, range: Range<Int>, cause: Cause, _ edits: [Edit], detail: String = "", losses: [Loss] = []) {
        self.kind = kind
        self.range = range
        self.cause = cause
        self.edits = edits
        self.detail = detail
        self.losses = losses
    }

    init(
        _ kind: Kind, _ node: some SyntaxProtocol, cause: Cause, _ edits: [Edit], detail: String = "",
        losses: [Loss] = []
    ) {
        self.init(kind, range: node.span, cause: cause, edits, detail: detail, losses: losses)
    }

    var id: ID { ID(kind: kind, range: range, detail: detail) }

    func removes(_ other: Range<Int>) -> Bool { edits.contains { !$0.range.isEmpty && $0.range.covers(other) } }
}

/// Something that was dropped, and which tests are qualified because of it.
enum Loss: Hashable, Codable, Sendable {
    /// Whatever uses the name will trap or fail to compile, for this cause.
    case unusable(name: String, cause: Cause)
    /// A use of the name might now reach another declaration, so each is qualified that has enough arguments.
    case ambiguous(name: String, qualification: String, argumentCount: Int = 0)
    /// Each new instance of this type is qualified.
    case instances(of: String, qualification: String)
    /// There is no telling where it matters, so every test that links the module is qualified.
    case everywhere(qualification: String)
    /// The tests in this type, and in the types inside it, are qualified.
    case suite(String, qualification: String)
    /// Every test that links the module is qualified, provided that some code casts to one of these protocols.
    case conformances(Set<String>, qualification: String)
}

/// The calls into `RunnelPortRuntime` that cuts write.
enum Call {
    static let unknownType: String = "RunnelUnknown"

    static func trap(_ cause: Cause) -> String { "RunnelGap.trap(\(arguments(for: cause)))" }
    /// A trap that has any type.
    static func value(_ cause: Cause) -> String { "RunnelGap.value(\(arguments(for: cause)))" }
    static func qualify(_ qualification: String) -> String { "RunnelGap.qualify(\(qualification.quoted))" }
    /// A mark, which makes the call `report` for each new instance.
    static func mark(_ report: String, _ cause: Cause) -> String { "RunnelMark(\(report), \(arguments(for: cause)))" }

    private static func arguments(for cause: Cause) -> String { "\(cause.text.quoted), .\(cause.kind.rawValue)" }
}
