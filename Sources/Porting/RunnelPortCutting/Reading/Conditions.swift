import Foundation
import RunnelPortProject
import SwiftIfConfig
import SwiftSyntax

/// Answers `#if` as Xcode would for an iOS simulator, which is where an app's unit tests usually run.
package struct Conditions: Sendable {
    /// Changes when an answer could.
    package let key: Fingerprint
    private let compiler: Data
    private let importable: Set<String>
    private let isForLinux: Bool

    /// - Parameters:
    ///   - compilerAnswers: What `-print-static-build-config` prints for the target's settings.
    ///   - importable: The modules for which `canImport` holds.
    ///   - isForLinux: Whether the code has branches of its own for Linux, which are then the ones to take.
    package init(compilerAnswers: Data, importable: Set<String>, isForLinux: Bool) {
        // The compiler prints its sets in no fixed order.
        let words = String(decoding: compilerAnswers, as: UTF8.self).identifiers.sorted()
        key = Fingerprint(words + importable.sorted() + ["\(isForLinux)"])
        compiler = compilerAnswers
        self.importable = importable
        self.isForLinux = isForLinux
    }

    /// The edits that leave only the active code, and no directive.
    func edits(for tree: SourceFileSyntax) throws -> [Edit] {
        var compiler = try JSONDecoder().decode(StaticBuildConfiguration.self, from: self.compiler)
        // `os(Linux)` still holds, because an app that asks it has written that code for this tool.
        if !isForLinux {
            compiler.targetOSs.insert("iOS")
            compiler.targetArchitectures = ["arm64"]
            compiler.targetEnvironments.insert("simulator")
            compiler.targetRuntimes.insert("_ObjC")
        }
        let finder = DirectiveFinder(tree.configuredRegions(in: Answers(compiler: compiler, importable: importable)))
        finder.walk(tree)
        return finder.edits
    }
}

private final class DirectiveFinder: SyntaxVisitor {
    private let regions: ConfiguredRegions
    private(set) var edits: [Edit] = []

    init(_ regions: ConfiguredRegions) {
        self.regions = regions
        super.init(viewMode: .sourceAccurate)
    }

    override func visit(_ node: IfConfigDeclSyntax) -> SyntaxVisitorContinueKind {
        guard let kept = regions.activeClause(for: node)?.elements, !kept.span.isEmpty else {
            edits.append(Edit(node.span))
            return .skipChildren
        }
        edits.append(Edit(node.span.lowerBound..<kept.position.utf8Offset))
        edits.append(Edit(kept.span.upperBound..<node.span.upperBound))
        walk(kept)
        return .skipChildren
    }

    override func visit(_ node: PoundSourceLocationSyntax) -> SyntaxVisitorContinueKind {
        edits.append(Edit(node.span))
        return .skipChildren
    }
}

/// The compiler's own answers, and ours to `canImport`.
private struct Answers: BuildConfiguration {
    let compiler: StaticBuildConfiguration
    let importable: Set<String>

    func canImport(importPath: [(TokenSyntax, String)], version: CanImportVersion) -> Bool {
        importPath.first.map { importable.contains($0.1) } ?? false
    }

    func isCustomConditionSet(name: String) -> Bool { compiler.isCustomConditionSet(name: name) }
    func hasFeature(name: String) -> Bool { compiler.hasFeature(name: name) }
    func hasAttribute(name: String) -> Bool { compiler.hasAttribute(name: name) }
    func isActiveTargetOS(name: String) -> Bool { compiler.isActiveTargetOS(name: name) }
    func isActiveTargetArchitecture(name: String) -> Bool { compiler.isActiveTargetArchitecture(name: name) }
    func isActiveTargetEnvironment(name: String) -> Bool { compiler.isActiveTargetEnvironment(name: name) }
    func isActiveTargetRuntime(name: String) -> Bool { compiler.isActiveTargetRuntime(name: name) }
    func isActiveTargetPointerAuthentication(name: String) -> Bool { false }
    func isActiveTargetObjectFormat(name: String) -> Bool { compiler.isActiveTargetObjectFormat(name: name) }
    var targetPointerBitWidth: Int { compiler.targetPointerBitWidth }
    var targetAtomicBitWidths: [Int] { compiler.targetAtomicBitWidths }
    var endianness: Endianness { compiler.endianness }
    var languageVersion: VersionTuple { compiler.languageVersion }
    var compilerVersion: VersionTuple { compiler.compilerVersion }
}
