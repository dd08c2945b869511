import SwiftSyntax

/// An error, at its token in one of a module's copies.
struct ErrorSite {
    /// The order in which errors are repaired. An error of a later stage may be only a consequence of an earlier one.
    enum Stage: Comparable {
        case certain, signature, conformance
    }

    let error: Diagnostic
    let file: Int
    let token: TokenSyntax
    /// The cut whose added text has the error, or nil if the error is in the app's own text.
    let writer: Cut?

    var stage: Stage {
        if token.isLocal || error.message.hasPrefix("no type named") || error.isAboutAnUnknownName { return .certain }
        let isAboutAType = token.declaration?.asProtocol((any DeclGroupSyntax).self) != nil
        return isAboutAType && error.message.contains("does not conform") ? .conformance : .signature
    }

    var isAboutAMissingType: Bool { missingType != nil }

    /// The missing type, if a signature names it. A type that only a body names needs no placeholder, since a trap
    /// replaces that code.
    var missingType: TypeSyntax? {
        let message = error.message
        guard
            message.hasPrefix("cannot find type") || message.hasPrefix("no type named")
                || message.contains("is not a member type")
                || message.contains("is unavailable") || message.contains("has been renamed"),
            writer == nil, !token.isLocal, error.quoted.first == token.plain,
            !token.lineage.contains(where: { $0.is(ExprSyntax.self) }), let type = token.parent?.as(TypeSyntax.self),
            type.parent?.is(AttributeSyntax.self) != true
        else { return nil }
        return type
    }
}
