import Foundation
import RunnelPortProject

/// The folder that the tool writes in. Nothing in it is overwritten or removed unless this tool put it there.
final class OutputFolder {
    /// The stored list of the files that the tool wrote. It also marks the folder as the tool's.
    private struct Ledger: Codable {
        var version: Int = 1
        var files: [String] = []
    }

    private static let ledgerName: String = ".runnel-port.json"

    let url: URL
    private var ledger: Ledger = Ledger()
    private var lock: FileHandle?

    /// Where the copies are, and all that is built from them.
    var scratch: URL { url.appending(path: ".build/runnel-port") }

    /// Refuses a folder that holds someone else's work, and writes nothing.
    init(_ path: String) throws {
        // Links can be resolved only in the part of the path that exists.
        let wanted = URL(filePath: path).absoluteURL.standardized
        let existing = sequence(first: wanted) { $0.deletingLastPathComponent() }.first(where: \.exists) ?? wanted
        url = wanted.pathComponents.dropFirst(existing.pathComponents.count)
            .reduce(existing.resolvingSymlinksInPath()) { $0.appending(component: $1) }
        guard existing.resolvingSymlinksInPath().isFolder else {
            throw Refusal("\(existing.path.printable) is not a folder, so the output cannot go in it.")
        }
        guard url.exists else { return }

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
    }

    /// Marks the folder as the tool's, and waits until no other run is using it.
    func claim(whileWaiting notify: () -> Void) throws {
        try saveLedger()
        let file = scratch.appending(path: "lock")
        try scratch.makeFolder()
        let descriptor = open(file.path, O_CREAT | O_RDWR | O_CLOEXEC, 0o644)
        guard descriptor >= 0 else {
            throw Refusal("\(file.path.printable) cannot be written. \(String(cString: strerror(errno))).")
        }
        lock = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
        if flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
            notify()
            flock(descriptor, LOCK_EX)
        }
    }

    /// Makes `files` the tool's files in the folder, and removes those that it wrote before.
    func replaceFiles(with files: [String: String]) throws {
        let known = Set(ledger.files + ["Package.swift", "report.json"])
        if let stray = files.keys.sorted().first(where: { !known.contains($0) && url.appending(path: $0).exists }) {
            throw Refusal(
                "runnel-port did not write \(stray.printable) in \(url.path.printable), and would replace it. Move it away."
            )
        }
        let old = ledger.files.filter { files[$0] == nil && !$0.split(separator: "/").contains("..") }
        ledger.files = (old + files.keys).sorted()
        try saveLedger()
        for path in old where !url.appending(path: path).isFolder { try url.appending(path: path).remove() }
        for (path, text) in files { try url.appending(path: path).update(to: text) }
        ledger.files = files.keys.sorted()
        try saveLedger()
    }

    private func saveLedger() throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        try url.appending(path: Self.ledgerName).update(to: encoder.encode(ledger))
    }
}
