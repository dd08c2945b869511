import RunnelPortProject
import SwiftSyntax

/// A member that Objective-C would find by name: an outlet, an action, or what may be a delegate's optional method.
///
/// The tool appends code to the member's file that registers it in `RunnelMembers`. There, a private member is visible.
struct NamedMember: Codable, Sendable {
    let owner: String
    let isInExtension: Bool
    private let name: String
    /// The call that registers the member. It is nil if no code outside the class could name the member.
    private let call: String?

    static func all(in declarations: [DeclSyntax]) -> [NamedMember] {
        declarations.flatMap { declaration -> [NamedMember] in
            guard let owner = declaration.owner, !declaration.modifiers.isStatic,
                owner.is(ClassDeclSyntax.self) || owner.is(ExtensionDeclSyntax.self) && owner.genericWhereClause == nil
            else { return [] }
            return calls(for: declaration, in: owner.path).map {
                NamedMember(
                    owner: owner.path, isInExtension: owner.is(ExtensionDeclSyntax.self), name: $0.name,
                    call: owner.canBeNamedInItsFile ? $0.call : nil)
            }
        }
    }

    /// The code that registers the member. If that does not compile, the member is registered as cut.
    func entryPoint(at end: Int) -> Cut {
        let symbol = "runnelMember\(Fingerprint([owner, name, call ?? ""]))"
        func atLaunch(_ code: String) -> String {
            "\n@section(\".init_array\") @used private nonisolated let \(symbol): @convention(c) () -> Void = { \(code) }"
        }
        let cut = atLaunch("RunnelMembers.addCut(\(name.quoted), ofClassNamed: \(owner.lastName.quoted))")
        let whole = call.map {
            atLaunch("RunnelMembers.later { \(owner).\(symbol)() }")
                + "; extension \(owner) { @MainActor fileprivate static func \(symbol)() { \($0) } }"
        }
        var entry = Cut(
            .entryPoint, range: end..<end, cause: .name(name), [Edit(at: end, whole ?? cut)], detail: symbol)
        entry.fallback = whole == nil ? nil : cut
        return entry
    }

    private static func calls(for declaration: DeclSyntax, in owner: String) -> [(name: String, call: String)] {
        if declaration.is(VariableDeclSyntax.self), declaration.attributes.has("IBOutlet", "IBInspectable") {
            return declaration.names.map {
                ($0, "RunnelMembers.add(\($0.quoted), property: \\\(owner).`\($0)`) { $0.`\($0)` = $1 }")
            }
        }
        guard let function = declaration.as(FunctionDeclSyntax.self), function.genericParameterClause == nil,
            function.signature.effectSpecifiers == nil || function.attributes.has("IBAction")
        else { return [] }
        let isAction = function.attributes.has("IBAction", "IBSegueAction", "objc")
        let names = (isAction ? [function.selector] : []) + (function.mayBeADelegates ? declaration.names : [])
        let arguments = declaration.parameters.enumerated().map {
            ($1.firstName.text == "_" ? "" : $1.firstName.text + ": ") + "arguments[\($0)]"
        }
        let call = "object.\(function.name.text)(\(arguments.joined(separator: ", ")))"
        // The compiler starts a task for an action that is `async`.
        let body = function.signature.effectSpecifiers == nil ? call : "_ = _Concurrency.Task { await \(call) }"
        let method = "{ object, arguments in \(body) }"
        return names.map { ($0, "RunnelMembers.add(\($0.quoted), of: \(owner).self, method: \(method))") }
    }
}

extension DeclGroupSyntax {
    /// Whether it is neither generic nor private to another type.
    fileprivate var canBeNamedInItsFile: Bool {
        guard asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause == nil else { return false }
        return owner.map { !modifiers.has("private") && $0.canBeNamedInItsFile } ?? true
    }
}

extension FunctionDeclSyntax {
    /// Its name in Objective-C.
    var selector: String {
        if let given = attributes.all.first(where: { $0.name == "objc" })?.arguments {
            return given.oneLine.filter { $0 != " " }
        }
        return Self.selector(name.plain, labels: signature.parameterClause.parameters.map(\.firstName.plain))
    }

    /// The compiler's rule: `load(from:)` is `loadFrom:`, and `tapped(sender:)` is `tappedWithSender:`.
    static func selector(_ name: String, labels: [String]) -> String {
        guard let first = labels.first else { return name }
        let rest = labels.dropFirst().map { ($0 == "_" ? "" : $0) + ":" }.joined()
        guard first != "_" else { return name + ":" + rest }
        let neighbours = [
            name[(name.lastIndex(where: \.isUppercase) ?? name.startIndex)...], first.prefix { !$0.isUppercase },
        ]
        let joint = neighbours.contains { prepositions.contains($0.lowercased()) } ? "" : "With"
        return name + joint + first.prefix(1).uppercased() + first.dropFirst() + ":" + rest
    }

    private static let prepositions: Set<String> = [
        "above", "after", "along", "alongside", "as", "at", "before", "below", "by", "following", "for", "from",
        "given", "in", "including", "inside", "into", "matching", "of", "on", "passing", "preceding", "since", "to",
        "until", "using", "via", "when", "with", "within",
    ]

    /// UIKit passes the sender first, and names it too, as in `searchBarCancelButtonClicked(_:)` or `numberOfSections(in:)`.
    fileprivate var mayBeADelegates: Bool {
        guard !modifiers.has("override", "private", "fileprivate"),
            let first = signature.parameterClause.parameters.first,
            let type = first.type.allNames.first, type.hasPrefix("UI")
        else { return false }
        return ["in", "for"].contains(first.firstName.text)
            || name.text.lowercased().contains(type.dropFirst(2).lowercased())
    }
}
