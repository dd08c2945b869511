import Foundation
import SwiftSyntax

/// The fake that would replace the declaration around a line.
package struct FakeTemplate: Hashable, Sendable {
    /// The declaration, such as `Cloud.save(_:)`.
    package let title: String
    /// The fake as one line of Swift, with `…` for what the team writes.
    package let text: String
    /// The types in its result. If one of them is missing, no body could make that result.
    package let resultTypes: Set<String>

    /// There is none for a line outside every function and property.
    package static func around(_ lines: Set<Int>, in file: SourceFile) -> [Int: FakeTemplate] {
        let ranges = file.text.lines(in: file.text.indices)
        let members = file.tree.declarations.filter { !$0.declaresOrExtendsType }
        var templates: [Int: FakeTemplate] = [:]
        for line in lines where ranges.indices.contains(line - 1) {
            templates[line] = members.first { $0.span.overlaps(ranges[line - 1]) }.flatMap(FakeTemplate.init)
        }
        return templates
    }

    private init?(_ declaration: DeclSyntax) {
        let member: String
        if let function = declaration.as(FunctionDeclSyntax.self) {
            member = function.with(\.attributes, []).with(\.modifiers, []).with(\.body, nil).oneLine + " { … }"
        } else if let initializer = declaration.as(InitializerDeclSyntax.self) {
            member = initializer.with(\.attributes, []).with(\.modifiers, []).with(\.body, nil).oneLine + " { … }"
        } else if let variable = declaration.as(VariableDeclSyntax.self), let binding = variable.bindings.first {
            let heading = binding.pattern.oneLine + (binding.typeAnnotation.map { ": " + $0.type.oneLine } ?? "")
            member = "\(variable.bindingSpecifier.text) \(heading) \(variable.isStored ? "= …" : "{ … }")"
        } else {
            return nil
        }
        title = declaration.title
        resultTypes = Set(declaration.resultType?.allNames ?? [])
        let whole = (declaration.modifiers.isStatic ? "static " : "") + member
        text = declaration.owner.map { "extension \($0.path) { \(whole) }" } ?? whole
    }
}
