import Foundation

/// A file, or a folder that is handled whole, such as an asset catalog or a package.
struct FolderEntry {
    /// Where it is, with links resolved.
    let url: URL
    /// Its path, relative to the folder that was listed.
    let path: String

    var name: String { path.fileName }
    var fileExtension: String { path.fileExtension }
    var isPackage: Bool { url.isFolder && url.holdsPackage }
}

extension FolderEntry {
    /// Xcode takes a folder with one of these extensions as one file.
    private static let wrappers: Set<String> = [
        "app", "bundle", "docc", "framework", "icon", "mlmodelc", "mlpackage", "playground", "rkassets", "scnassets",
        "xcassets", "xcdatamodel", "xcdatamodeld", "xcframework", "xcmappingmodel", "xcodeproj", "xcworkspace",
    ]

    /// All that is in `folder` and not hidden, each once and in a stable order.
    ///
    /// - Parameters:
    ///   - skipped: Files and folders to pass over.
    ///   - whole: The paths of further folders that are not entered.
    static func all(in folder: URL, skipping skipped: [URL] = [], whole: [String] = []) throws -> [FolderEntry] {
        let folder = folder.resolvingSymlinksInPath()
        var seen = Set((skipped + [folder]).map { $0.resolvingSymlinksInPath().path })
        var found: [FolderEntry] = []
        var links: [FolderEntry] = []

        func add(_ entry: FolderEntry) throws {
            guard seen.insert(entry.url.path).inserted else { return }
            let isEntered =
                entry.url.isFolder && !wrappers.contains(entry.fileExtension) && !whole.contains(entry.path)
                && !entry.url.holdsPackage
            if isEntered { try enter(entry.url, prefix: entry.path + "/") } else { found.append(entry) }
        }

        func enter(_ folder: URL, prefix: String) throws {
            for name in try folder.names() where !name.hasPrefix(".") {
                let entry = FolderEntry(url: folder.appending(component: name), path: prefix + name)
                if entry.url.isLink { links.append(entry) } else { try add(entry) }
            }
        }

        try enter(folder, prefix: "")
        // Links come last, so that a file which has two names goes by its real one.
        while !links.isEmpty {
            let link = links.removeFirst()
            if link.url.exists { try add(FolderEntry(url: link.url.resolvingSymlinksInPath(), path: link.path)) }
        }
        return found
    }

    /// The file at `url`, or all that is in it if it is a plain folder.
    static func all(at url: URL, skipping skipped: [URL] = []) throws -> [FolderEntry] {
        let real = url.resolvingSymlinksInPath()
        guard real.isFolder, !wrappers.contains(url.pathExtension) else {
            return url.isInside(anyOf: skipped) ? [] : [FolderEntry(url: real, path: url.lastPathComponent)]
        }
        return try all(in: real, skipping: skipped).map {
            FolderEntry(url: $0.url, path: url.lastPathComponent + "/" + $0.path)
        }
    }
}
