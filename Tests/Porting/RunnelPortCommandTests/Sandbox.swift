import Foundation
import Testing

@testable import RunnelPortProject

/// A temporary folder with the given empty files, which is removed at the end of the test.
final class Sandbox {
    let url = URL.temporaryDirectory.resolvingSymlinksInPath().appending(path: UUID().uuidString)

    init(_ files: String...) throws {
        for file in files { try write(file) }
    }

    deinit { try? FileManager.default.removeItem(at: url) }

    subscript(path: String) -> URL { url.following(path) }

    func write(_ path: String, _ text: String = "") throws {
        try FileManager.default.createDirectory(at: self[path].parent, withIntermediateDirectories: true)
        try Data(text.utf8).write(to: self[path])
    }

    /// Writes a manifest. `arguments` follow the package's name, and `prelude` comes before it.
    func writePackage(_ folder: String, tools: String = "5.9", prelude: String = "", _ arguments: String) throws {
        try write(
            folder + "/Package.swift",
            """
            // swift-tools-version: \(tools)
            import PackageDescription
            \(prelude)
            let package = Package(name: "\(folder.fileName)", \(arguments))
            """)
    }

    /// Writes a package with one library, which has the name of its folder.
    func writeLibrary(_ folder: String) throws {
        let name = folder.fileName.quoted
        try writePackage(
            folder, "products: [.library(name: \(name), targets: [\(name)])], targets: [.target(name: \(name))]")
        try write("\(folder)/Sources/\(folder.fileName)/Library.swift")
    }

    /// Commits all that is in the folder, and returns the commit.
    @discardableResult
    func commit(_ folder: String, tag: String) throws -> String {
        let git = ["-C", self[folder].path, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for command in [["init", "-b", "main"], ["add", "."], ["commit", "--no-gpg-sign", "-m", tag], ["tag", tag]] {
            try Git.run(git + command)
        }
        return try #require(Git.commit(of: self[folder]))
    }

    func sources(packages: [String] = [], checkouts: [String] = []) throws -> PackageSources {
        PackageSources(
            packages: try packages.map { try PackageLocation(self[$0].path) }, checkouts: checkouts.map { self[$0] },
            cache: self["Cache"], supplied: ["runnel"])
    }

    func project(
        at path: String = "App", excluding: [String] = [], packages: [String] = [], checkouts: [String] = []
    ) throws -> Project {
        try Project(
            at: self[path], excluding: excluding.map { self[$0] },
            sources: sources(packages: packages, checkouts: checkouts))
    }
}

extension Project {
    var names: [String] { targets.map(\.name) }

    func target(_ name: String) throws -> Target { try #require(targets.first { $0.name == name }) }

    func sources(of name: String) throws -> [String] { try target(name).sources.map { $0.path(from: root) } }

    func resources(of name: String) throws -> [String] { try target(name).bundle.resources.map(\.path) }

    func info(of name: String) throws -> [String: Any] {
        let data = try #require(try target(name).bundle.info)
        return try #require(try PropertyListSerialization.propertyList(from: data, format: nil) as? [String: Any])
    }
}

func refusal(of body: () throws -> Any) -> String {
    do {
        return "No refusal: \(try body())"
    } catch {
        return Refusal(describing: error).message
    }
}
