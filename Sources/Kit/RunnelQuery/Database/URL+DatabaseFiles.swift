import Foundation

/// The files that go with a database at this URL.
extension URL {
    var log: URL { sibling("-wal") }
    var logIndex: URL { sibling("-shm") }
    /// Where a JSON file waits to be imported.
    var format1: URL { sibling(".format-1") }
    /// Where salvaged records are written, before they take the damaged file's place.
    var salvaged: URL { sibling(".salvaged") }

    var exists: Bool { FileManager.default.fileExists(atPath: path) }
    var isFolder: Bool {
        var isFolder: ObjCBool = false
        return FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) && isFolder.boolValue
    }

    /// The path without links. `resolvingSymlinksInPath` gives another answer before the file exists.
    var resolved: URL {
        func follow(_ path: String, from folder: [String], links: Int) -> [String] {
            path.split(separator: "/").reduce(path.hasPrefix("/") ? [] : folder) { folder, part in
                if part == "." || part == ".." { return folder.dropLast(part.count - 1) }
                let next = folder + ["/" + part]
                let target = links > 0 ? try? FileManager.default.destinationOfSymbolicLink(atPath: next.joined()) : nil
                return target.map { follow($0, from: folder, links: links - 1) } ?? next
            }
        }
        let parts = follow(absoluteURL.path, from: [], links: 8)
        return URL(filePath: parts.isEmpty ? "/" : parts.joined())
    }

    /// Throws if a folder may not be searched, so that a file in it would only seem not to exist.
    func checkFolders() throws {
        guard access(path, F_OK) != 0, errno == EACCES else { return }
        throw Explanation(errno: EACCES)
    }

    /// Makes an empty file, unless there is one. SQLite gives its own files the same mode.
    func createPrivateFile() throws {
        let folder = Result {
            try FileManager.default.createDirectory(
                at: deletingLastPathComponent(), withIntermediateDirectories: true,
                attributes: [.posixPermissions: 0o700])
        }
        let descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else {
            // Foundation's description may be only a number, so the system's is preferred where it says more.
            let code = errno
            if code == ENOENT { try folder.get() }
            throw DatabaseProblem(.unwritable, Explanation(errno: code))
        }
        close(descriptor)
        makePrivate()
    }

    /// Some file systems have no modes, so a failure is not an error.
    func makePrivate() {
        for file in withCompanions { chmod(file.path, 0o600) }
    }

    /// Moves a file with its log.
    func moveDatabase(to destination: URL) throws {
        for (old, new) in [(self, destination), (log, destination.log)] where old.exists {
            old.makePrivate()
            try FileManager.default.moveItem(at: old, to: new)
        }
        try removeDatabase()
    }

    /// Removes a file, and those that SQLite keeps beside it.
    func removeDatabase() throws {
        for file in withCompanions { try FileManager.default.removeItem(at: file) }
    }

    /// For files that cannot be removed, as in a read-only folder. The file goes last, since an empty file beside its
    /// log counts as damaged.
    func emptyDatabase() {
        for file in withCompanions.reversed() { _ = truncate(file.path, 0) }
    }

    func unusedSetAsideName() -> URL {
        var number = 1
        while sibling(Self.setAside + "\(number)").exists { number += 1 }
        return sibling(Self.setAside + "\(number)")
    }

    /// Removes every file that was set aside, or waits to be imported.
    func removeCopies() throws {
        try checkFolders()
        let folder = deletingLastPathComponent()
        guard folder.exists else { return }
        let setAside = try FileManager.default.contentsOfDirectory(atPath: folder.path)
            .filter { $0.hasPrefix(lastPathComponent + Self.setAside) }
        for file in setAside.map({ folder.appending(path: $0) }) + [format1, salvaged] { try file.removeDatabase() }
    }

    private static let setAside: String = ".set-aside-"

    /// The file and SQLite's files beside it, leaving out any that does not exist.
    private var withCompanions: [URL] {
        [self, log, logIndex, sibling("-journal")].filter { $0.exists && !$0.isFolder }
    }

    private func sibling(_ suffix: String) -> URL {
        URL(filePath: path + suffix, directoryHint: .notDirectory)
    }
}
