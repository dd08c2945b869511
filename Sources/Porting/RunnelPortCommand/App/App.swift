import Foundation

/// A place in `App.files`.
typealias FileID = Int

/// One of the user's files.
struct AppFile: Equatable {
    /// Where it is, with links resolved.
    let url: URL
    /// The folder that it was found in, as a place in `App.folders`.
    let folder: Int
    /// The names from that folder's own down to the file's.
    let path: [String]
    var isFake: Bool = false
    /// A name that no other file has and that no tool misreads. The compiler knows the file by it.
    var linkName: String = ""

    var name: String { path[path.count - 1] }
}

/// The files in the folders that the user named.
struct App {
    struct Folder: Equatable {
        enum Role { case sources, tests, fakes }

        let role: Role
        let moduleName: String
    }

    var folders: [Folder] = []
    /// The Swift files.
    var files: [AppFile] = []
    /// The others that an app or a test could load.
    var resources: [AppFile] = []

    var name: String { folders[0].moduleName }
}

extension App {
    /// Xcode compiles or keeps these to itself, so nothing can load them as they are.
    private static let passedOver: Set<String> = [
        "xcassets", "xcodeproj", "xcworkspace", "xcdatamodeld", "playground", "docc", "framework", "xcframework",
        "storyboard", "xib", "entitlements", "xcconfig", "h", "m", "mm", "c", "cc", "cpp", "hpp", "metal", "modulemap",
    ]

    init(_ options: Options, avoiding output: OutputFolder) throws {
        let given: [(Folder.Role, String)] =
            options.sources.map { (.sources, $0) } + options.tests.map { (.tests, $0) }
            + options.fakes.map { (.fakes, $0) }
        let roots = try given.map { try URL(existingFolder: $1) }
        let excluded = try options.excluded.map { try URL(existing: $0) }
        // A folder that is named is walked in its own turn, even if it lies inside another.
        var seen = Set((roots + excluded + [output.url]).map(\.path))
        for (index, (role, path)) in given.enumerated() {
            guard !output.manages(roots[index]) else {
                throw Refusal("\(path.printable) would be overwritten by the output. Choose another output folder.")
            }
            let name = URL(filePath: path).standardizedFileURL.lastPathComponent
            folders.append(
                Folder(role: role, moduleName: (index == 0 ? options.module : nil) ?? Module.name(forFolder: name)))
            guard roots.firstIndex(where: { $0.path == roots[index].path }) == index else { continue }
            let before = files.count
            try walk(roots[index], path: [name], seen: &seen)
            if files.count == before, role != .fakes { throw Refusal("There are no Swift files in \(path.printable).") }
        }
        nameLinks()
    }

    private mutating func walk(_ folder: URL, path: [String], seen: inout Set<String>) throws {
        let entries = try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted()
            .filter { !$0.hasPrefix(".") }.map { (name: $0, url: folder.appending(component: $0)) }
        // Links come last, so that a file which has two names goes by its real one.
        for (name, link) in entries.filter({ !$0.url.isLink }) + entries.filter(\.url.isLink) {
            let url = link.resolvingSymlinksInPath()
            guard !Self.passedOver.contains(link.pathExtension), url.exists, seen.insert(url.path).inserted else {
                continue
            }
            let file = AppFile(
                url: url, folder: folders.count - 1, path: path + [name], isFake: folders.last?.role == .fakes)
            if url.isFolder {
                try walk(url, path: file.path, seen: &seen)
            } else if link.pathExtension == "swift" {
                files.append(file)
            } else {
                resources.append(file)
            }
        }
    }

    /// The compiler refuses two files of one name in a module.
    private mutating func nameLinks() {
        var taken: Set<String> = [Prelude.fileName]
        for id in files.indices {
            let stem = String(files[id].name.dropLast(".swift".count)).tamed
            var name = stem + ".swift"
            if taken.contains(name) { name = "\(stem)-\(id).swift" }
            while !taken.insert(name).inserted { name = "_" + name }
            files[id].linkName = name
        }
    }
}

extension String {
    /// Without the characters that mean something in a diagnostic, a file list or a build manifest.
    var tamed: String {
        String(printable.map { #"\"':$`#*?"#.contains($0) ? "_" : $0 })
    }
}
