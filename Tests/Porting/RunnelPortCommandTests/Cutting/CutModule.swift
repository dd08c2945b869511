import Foundation
import Testing

@testable import RunnelPortCommand
@testable import RunnelPortCutting
@testable import RunnelPortProject

/// A module of one file, `/App.swift`, that is cut until the compiler's type checker takes it.
struct CutModule {
    /// The cuts' calls, without the Foundation that the real ones import, which would take longer to check than the file.
    private static let runtime = """
        enum RunnelGap {
            enum Kind { case name, behaviour, undeclaredMember, compilerError }
            static func trap(_: String, _: Kind) -> Never { fatalError() }
            static func value<Value>(_: String, _: Kind) -> Value { fatalError() }
            static func qualify(_: String) {}
            static func after<Value>(_: Void, _ value: Value) -> Value { value }
        }
        open class RunnelOpaqueValue {
            init(runnelConstant: Int) {}
            static func runnelConstant(_: String) -> Self { fatalError() }
        }
        public final class RunnelUnknown {}
        enum RunnelMembers {
            static func later(_: @escaping @MainActor () -> Void) {}
            static func add<Owner, Value>(_: String, property: KeyPath<Owner, Value>, setter: (Owner, Value) -> Void) {}
            static func add<Owner>(_: String, of: Owner.Type, method: @MainActor (Owner, [Int]) -> Void) {}
            static func addCut(_: String, ofClassNamed: String) {}
        }
        struct RunnelMark: Hashable { init(_: Void, _: String, _: RunnelGap.Kind) {} }
        """

    let cutter: ModuleCutter

    init(_ text: String, fake: String = "") async throws {
        let (box, toolchain) = (try Sandbox(), try Toolchain())
        let fakes = [try await source(fake, at: "/Fake.swift", isFake: true)]
        let files = [try await source(text)] + fakes
        var preparation = Preparation(available: [])
        preparation.fakes = Fakes(fakes, for: files, app: [files[0]])
        var cutter = ModuleCutter(
            files: files.map(preparation.copy),
            missingTypes: MissingTypes(module: "App", files: files, available: [], upstream: [], gaps: Gaps()),
            upstreamGaps: Gaps(), catalog: Catalog(files.map(\.outline)), upstream: [])
        // As in the tool, signatures are settled before bodies.
        var steps = [["-experimental-skip-all-function-bodies"], []]
        while let step = steps.first {
            let texts =
                cutter.files.map { String(decoding: $0.text, as: UTF8.self) } + [
                    cutter.missingTypes.text, Self.runtime,
                ]
            for (index, text) in texts.enumerated() { try box.write("\(index).swift", text) }
            let result = try await Jobs.run(
                toolchain.frontend + [
                    "-typecheck", "-parse-as-library", "-diagnostic-style", "llvm", "-module-name", "App",
                ]
                    + step + texts.indices.map { box["\($0).swift"].path })
            guard !result.succeeded else {
                steps.removeFirst()
                continue
            }
            _ = try cutter.repair(
                Diagnostic.errors(in: result.output, files: Set(files.map(\.path) + [MissingTypes.path])))
        }
        self.cutter = cutter
    }

    /// The copy's lines, from the one that is numbered 1.
    var lines: [String] {
        String(decoding: cutter.files[0].text, as: UTF8.self).components(separatedBy: "\n").dropFirst(2)
            .map { $0.trimmingCharacters(in: .whitespaces) }
    }

    var traps: [String] { cutter.files[0].traps.map { "\($0.lines.lowerBound): \($0.cause.text)" } }
}

func source(_ text: String, at path: String = "/App.swift", isFake: Bool = false) async throws -> SourceFile {
    let answers = try await Toolchain().conditionAnswers(for: SwiftSettings())
    let conditions = Conditions(compilerAnswers: answers, importable: ["UIKit"], isForLinux: false)
    return try SourceFile(Data(text.utf8), at: URL(filePath: path), conditions: conditions, isFake: isFake)
}
