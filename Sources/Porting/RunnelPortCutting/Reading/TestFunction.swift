import Foundation
import RunnelPortProject
import SwiftSyntax

/// A test, as Xcode would list it.
package struct TestFunction: Hashable, Sendable {
    package enum Style: String, Codable, Sendable {
        case swiftTesting, xcTest, asyncXCTest

        init?(_ function: FunctionDeclSyntax) {
            let signature = function.signature
            if function.attributes.has("Test") {
                self = .swiftTesting
            } else if function.name.plain.hasPrefix("test"), signature.parameterClause.parameters.isEmpty,
                ["Void", "()", nil].contains(signature.returnClause?.type.trimmedDescription),
                !function.modifiers.isStatic,
                !function.modifiers.has("private", "fileprivate") || function.attributes.has("objc")
            {
                self = signature.effectSpecifiers?.asyncSpecifier == nil ? .xcTest : .asyncXCTest
            } else {
                return nil
            }
        }
    }

    /// The method in which a library's test case lists its examples. They count as one test, which cannot be run.
    static let spec: String = "spec()"

    /// Its class or suite. It is empty for a function at file scope.
    package let owner: String
    /// With its labels, such as `sorts(titles:)`.
    package let name: String
    package let style: Style
    package let place: Place
    package let lines: ClosedRange<Int>
    /// The file that declares its class, which for an inherited test may be another than the one in `place`.
    let home: URL
    /// The superclass of the test's class, if it comes from a library that is missing.
    package var missingSuperclass: String?

    package var title: String { owner.isEmpty ? name : owner + "." + name }

    /// The C function that runs an XCTest.
    package var symbol: String { "runnel_test_\(Fingerprint([title]))" }

    /// The tests of a test target's `files`. `catalog` also has the modules that the target imports.
    package static func all(in files: [SourceFile], catalog: Catalog) -> [TestFunction] {
        let functions = files.flatMap { file in
            file.outline.members.compactMap { member in
                member.test.map { style in
                    TestFunction(
                        owner: member.owner, name: member.name, style: style,
                        place: Place(file: file.path, line: member.lines.lowerBound), lines: member.lines,
                        home: file.url)
                }
            }
        }
        let methods = Dictionary(grouping: functions.filter { $0.style != .swiftTesting }, by: \.owner)
        let cases = files.flatMap { file in
            file.outline.types.filter { $0.kind == "class" }.flatMap { type -> [TestFunction] in
                let superclasses = catalog.superclasses(of: type.path.lastName)
                // A class of a missing library may be a test case too, and its tests must not go uncounted.
                guard let root = superclasses.last else { return [] }
                let isNamedAsOne = [type.path, root].contains { $0.contains(#/(Tests?|Spec)$/#) }
                guard root.hasSuffix("TestCase") || (isNamedAsOne && !catalog.declares(root)) else { return [] }
                let specs = file.outline.members.filter { $0.owner == type.path && $0.name == spec }.map {
                    TestFunction(
                        owner: type.path, name: spec, style: .xcTest,
                        place: Place(file: file.path, line: $0.lines.lowerBound), lines: $0.lines, home: file.url,
                        missingSuperclass: superclasses[0])
                }
                var seen: Set<String> = []
                return specs
                    + ([type.path] + superclasses).flatMap { methods[$0] ?? [] }.filter {
                        seen.insert($0.name).inserted
                    }
                    .map {
                        TestFunction(
                            owner: type.path, name: $0.name, style: $0.style, place: $0.place, lines: $0.lines,
                            home: file.url, missingSuperclass: root == "XCTestCase" ? nil : root)
                    }
            }
        }
        return cases + functions.filter { $0.style == .swiftTesting }
    }
}
