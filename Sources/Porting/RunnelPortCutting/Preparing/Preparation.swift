import Foundation
import RunnelPortProject

/// The changes to a module's files that need no compiler: imports, unused mocks, fakes and tests' entry points.
package struct Preparation: Sendable {
    /// The modules that can be imported.
    package var available: Set<String>
    /// The modules that are stand-ins. They lack Apple's submodules, so `import UIKit.UIImage` becomes `import UIKit`.
    package var standIns: Set<String>
    /// What a missing module is taken to bring with it, as Apple's frameworks bring Foundation and UIKit.
    package var umbrella: [String]
    package var tests: [TestFunction] = []
    package var fakes: Fakes = Fakes()
    /// The generated mocks that nothing uses.
    package var unused: Set<String> = []

    package init(available: Set<String>, standIns: Set<String> = [], umbrella: [String] = []) {
        self.available = available
        self.standIns = standIns
        self.umbrella = umbrella
    }

    /// The file as it is before any cut.
    package func copy(of file: SourceFile) -> FileCopy {
        let (outline, faked) = (file.outline, fakes.edits(for: file))
        let imports = faked.imports.subtracting(outline.imports).intersection(available).sorted()
        let heading =
            imports.map { "import \($0)\n" }.joined() + LineMap.directive(Place(file: file.path, line: 1))
        let mocks = outline.types.filter { unused.contains($0.path) }.map { Edit($0.span) }
        // The members in a fake's extension only supply bodies, and the app's own members are the ones to register.
        let members = outline.namedMembers.filter { !unused.contains($0.owner) && !(file.isFake && $0.isInExtension) }
        return FileCopy(
            file,
            prepared: [Edit(at: 0, heading)] + faked.edits + outline.importLines.compactMap(edit) + mocks
                + outline.plainEdits,
            cuts: tests.filter { $0.home == file.url && $0.style != .swiftTesting && $0.name != TestFunction.spec }.map
            {
                Self.entryPoint(of: $0, at: file.text.count)
            } + members.map { $0.entryPoint(at: file.text.count) })
    }

    /// The mocks of generated files that no code names. They can be most of a test target.
    package static func unusedMocks(in files: [SourceFile], users: [SourceFile]) -> Set<String> {
        let types = files.filter(\.outline.isGenerated).flatMap(\.outline.types)
        return Set(
            types.filter { $0.kind == "class" && $0.path.hasSuffix("Mock") && !$0.path.contains(".") }.map(\.path)
        )
        .filter { name in !users.contains { $0.outline.uses.names.contains(name) } }
    }

    private func edit(for line: Outline.Import) -> Edit? {
        guard available.contains(line.module) else {
            return Edit(line.span, umbrella.map { "import \($0)" }.joined(separator: "; "))
        }
        return standIns.contains(line.module) ? line.path.map { Edit($0, " " + line.module) } : nil
    }

    /// The C function that runs `test`. It goes at the end of the test's own file, where a private class is visible.
    private static func entryPoint(of test: TestFunction, at end: Int) -> Cut {
        let (run, effects) = test.style == .xcTest ? ("run", "try") : ("runAsync", "try await")
        let name = test.name.baseName
        let text = """

            @_cdecl("\(test.symbol)") public nonisolated func \(test.symbol)() { \
            RunnelTests.\(run)(\(test.owner).self, \(name.quoted)) { \(effects) $0.`\(name)`() } }
            """
        return Cut(.entryPoint, range: end..<end, cause: .name(test.title), [Edit(at: end, text)], detail: test.symbol)
    }
}
