import Foundation

@testable import RunnelPortCommand

/// A temporary folder with the given files, which is removed at the end of the test.
final class Sandbox {
    let url = URL.temporaryDirectory.resolvingSymlinksInPath().appending(path: UUID().uuidString)

    init(_ files: String...) throws {
        for file in files { try write(file) }
    }

    deinit { try? FileManager.default.removeItem(at: url) }

    subscript(path: String) -> String { url.path + "/" + path }

    func write(_ path: String, _ text: String = "") throws {
        let file = URL(filePath: self[path])
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: file)
    }

    /// Reads the app that `arguments` name, where each value is a path in the sandbox.
    func app(_ arguments: String...) throws -> App {
        let options = try Options((["--output", "Out"] + arguments).map { $0.hasPrefix("--") ? $0 : self[$0] })
        return try App(options, avoiding: OutputFolder(options.output))
    }
}

func refusal(of body: () throws -> Any) -> String {
    do {
        return "No refusal: \(try body())"
    } catch {
        return (error as? Refusal)?.message ?? "Another error: \(error)"
    }
}

extension App {
    var paths: [String] { files.map { $0.path.joined(separator: "/") } }
}
