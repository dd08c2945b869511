import Foundation

/// Has SwiftPM run a package's manifest, and keeps the result until the manifest changes.
struct ManifestRunner: Sendable {
    let cache: URL
    let progress: @Sendable (String) -> Void

    /// The texts of `Package.swift` and of its variants for other versions of Swift, by name.
    static func texts(in folder: URL) throws -> [String: String] {
        let names = try folder.names().filter { $0 == "Package.swift" || $0.matches(pattern: "Package@swift-*.swift") }
        return Dictionary(uniqueKeysWithValues: try names.map { ($0, try folder.following($0).text()) })
    }

    /// A manifest in which each `#if` about the system has the answer that it has on a Mac.
    static func asOnAMac(_ text: String) -> String {
        guard text.contains("#if") else { return text }
        let apple = "Darwin|ObjectiveC|AppKit|Combine|SwiftUI|CryptoKit|CommonCrypto|Security|Network|OSLog|os"
        let answers = [
            (#"\bos\((macOS|OSX)\)|canImport\((\#(apple))(\.\w+)?\)|_runtime\(_ObjC\)"#, "true"),
            (#"\bos\(Linux\)|canImport\((Glibc|FoundationNetworking|FoundationXML)\)"#, "false"),
            (#"\bimport Darwin[.\w]*"#, "import Foundation"),
        ]
        return answers.reduce(text) { $0.replacingOccurrences(of: $1.0, with: $1.1, options: .regularExpression) }
    }

    /// Runs `texts` as the manifests of `folder`. A refusal's message ends a sentence about the package.
    func manifest(of folder: URL, texts: [String: String]) throws -> PackageManifest {
        let key = ([folder.path] + texts.sorted { $0.key < $1.key }.flatMap { [$0, $1] }).joined(separator: "\n")
        let saved = cache.following(key.fingerprint + ".json")
        if !saved.exists {
            progress("Reading the package \(folder.lastPathComponent.printable)")
            try Data(dump(folder, texts: texts).utf8).write(to: saved, options: .atomic)
        }
        return try saved.parsed(as: "a manifest") { try JSONDecoder().decode(PackageManifest.self, from: $0) }
    }

    private func dump(_ folder: URL, texts: [String: String]) throws -> String {
        let scratch = cache.following("partial-" + UUID().uuidString)
        try FileManager.default.createDirectory(at: scratch, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: scratch) }
        // The copy's path is `start` followed by the original's path. So removing `start` from the result gives the
        // original's paths.
        let start = scratch.resolvingSymlinksInPath().path + "/copy"
        let package = try texts == Self.texts(in: folder) ? folder : copy(folder, to: start + folder.path, with: texts)
        let result = try Invocation([
            "swift", "package", "--package-path", package.path, "--scratch-path", scratch.path + "/build",
            "--manifest-cache", "none", "dump-package",
        ])
        let output = result.output.replacing("\\/", with: "/").replacing(start, with: "").withoutSecrets
        let lines = output.split(separator: "\n")
        // Warnings come before the JSON.
        guard result.succeeded, let first = lines.lastIndex(of: "{"), let last = lines.lastIndex(of: "}") else {
            let errors = lines.filter { $0.contains("error:") }
            let cause = errors.first { $0.contains(#/\.swift:\d+/#) } ?? errors.first ?? lines.last ?? ""
            throw Refusal("has a manifest that SwiftPM cannot run: \(String(cause.prefix(400)).printable)")
        }
        return lines[first...last].joined(separator: "\n")
    }

    /// A folder of links to the package's files, with other manifests.
    private func copy(_ folder: URL, to path: String, with texts: [String: String]) throws -> URL {
        let copy = URL(filePath: path)
        try FileManager.default.createDirectory(at: copy, withIntermediateDirectories: true)
        for name in try folder.names() where !name.hasPrefix(".") {
            if let text = texts[name] {
                try Data(text.utf8).write(to: copy.following(name))
            } else {
                try FileManager.default.createSymbolicLink(
                    at: copy.following(name), withDestinationURL: folder.following(name))
            }
        }
        return copy
    }
}
