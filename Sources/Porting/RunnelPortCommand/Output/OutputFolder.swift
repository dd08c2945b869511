import Foundation

/// The folder that the package goes in. Nothing in it is overwritten or removed unless this tool put it there.
final class OutputFolder {
    /// The stored list of the files that the tool wrote. It also marks the folder as the tool's.
    private struct Ledger: Codable {
        var version: Int = 1
        var files: [String] = []
    }

    private static let ledgerName: String = ".runnel-port.json"
    /// These hold only links, and files in the ledger.
    private static let managed: [String] = ["Sources", "Tests", "Resources"]

    let url: URL
    private var ledger: Ledger = Ledger()

    var scratch: URL { url.appending(path: ".build/runnel-port") }

    /// Refuses a folder that holds someone else's work, and writes nothing.
    init(_ path: String) throws {
        // Links can be resolved only in the part of the path that exists.
        let wanted = URL(filePath: path).absoluteURL.standardized
        let existing = sequence(first: wanted) { $0.deletingLastPathComponent() }.first(where: \.exists) ?? wanted
        url = wanted.pathComponents.dropFirst(existing.pathComponents.count)
            .reduce(existing.resolvingSymlinksInPath()) { $0.appending(component: $1) }
        guard url.exists else { return }
        guard url.isFolder else { throw Refusal("\(path.printable) is not a folder.") }

        guard
            let stored = try? JSONDecoder().decode(
                Ledger.self, from: Data(contentsOf: url.appending(path: Self.ledgerName)))
        else {
            // CI may have restored a cached build into a folder that is otherwise new.
            if try FileManager.default.contentsOfDirectory(atPath: url.path).allSatisfy({ $0 == ".build" }) { return }
            throw Refusal(
                "\(path.printable) is not empty, and runnel-port did not write it. Choose another output folder.")
        }
        guard stored.version == ledger.version else {
            throw Refusal("\(path.printable) was written by a later runnel-port.")
        }
        ledger = stored
        if let stray = try Self.managed.compactMap(firstStray).first {
            throw Refusal(
                "runnel-port did not write \(stray.printable) in \(path.printable), and would remove it. Move it away, or among the fakes."
            )
        }
    }

    /// Whether the tool would replace what is at `other`.
    func manages(_ other: URL) -> Bool {
        other.path == url.path
            || (Self.managed + [".build"]).contains { other.pathComponents.starts(with: url.pathComponents + [$0]) }
    }

    func claim() throws {
        try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        try encoder.encode(ledger).write(to: url.appending(path: Self.ledgerName), options: .atomic)
    }

    /// Removes the links and the generated sources, and never what a link leads to.
    func clear() throws {
        for folder in Self.managed.map({ url.appending(path: $0) }) where folder.exists {
            try FileManager.default.removeItem(at: folder)
        }
        ledger.files = []
    }

    func write(_ text: String, to path: String) throws { try write(Data(text.utf8), to: path) }

    func write(_ data: Data, to path: String) throws {
        if !ledger.files.contains(path) { ledger.files.append(path) }
        try claim()
        try data.write(to: prepare(path), options: .atomic)
    }

    func has(_ path: String) -> Bool { url.appending(path: path).exists }

    func link(_ path: String, to destination: URL) throws {
        let link = try prepare(path)
        try FileManager.default.createSymbolicLink(
            atPath: link.path, withDestinationPath: destination.path(from: link.deletingLastPathComponent()))
    }

    private func prepare(_ path: String) throws -> URL {
        let file = url.appending(path: path)
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        return file
    }

    private func firstStray(in path: String) throws -> String? {
        let item = url.appending(path: path)
        guard item.isFolder else { return !item.exists || item.isLink || ledger.files.contains(path) ? nil : path }
        for name in try FileManager.default.contentsOfDirectory(atPath: item.path) where name != ".DS_Store" {
            if let stray = try firstStray(in: path + "/" + name) { return stray }
        }
        return nil
    }
}
