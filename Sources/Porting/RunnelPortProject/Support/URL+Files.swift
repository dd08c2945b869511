import Foundation

extension URL {
    /// What a path on the command line leads to, with links resolved.
    package init(existing path: String) throws {
        self = URL(filePath: path).absoluteURL.resolvingSymlinksInPath()
        guard exists else { throw Refusal("\(path.printable) does not exist.") }
    }

    package init(existingFolder path: String) throws {
        try self.init(existing: path)
        guard isFolder else { throw Refusal("\(path.printable) is not a folder.") }
    }

    package var exists: Bool { FileManager.default.fileExists(atPath: path) }
    package var isFolder: Bool { type == .typeDirectory }
    package var isLink: Bool { type == .typeSymbolicLink }

    private var type: FileAttributeType? {
        try? FileManager.default.attributesOfItem(atPath: path)[.type] as? FileAttributeType
    }

    /// The path relative to `folder`, which stays valid if both are moved or mounted elsewhere together.
    package func path(from folder: URL) -> String {
        let shared = zip(pathComponents, folder.pathComponents).prefix { $0 == $1 }.count
        let up = Array(repeating: "..", count: folder.pathComponents.count - shared)
        return (up + pathComponents.dropFirst(shared)).joined(separator: "/")
    }
}
