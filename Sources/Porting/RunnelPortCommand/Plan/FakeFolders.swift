import Foundation
import RunnelPortProject

/// The files that a team has written for Linux alone.
struct FakeFolders: Sendable {
    static let usualName: String = "RunnelFakes"
    static let acceptedName: String = "accepted.txt"

    /// The Swift files outside `Modules/NAME`. `FakePlacement` chooses their modules.
    private(set) var loose: [URL] = []
    /// The Swift files in each `Modules/NAME`, by that name.
    private(set) var modules: [String: [URL]] = [:]
    private(set) var resources: [BundleContents.Resource] = []

    init(_ folders: [URL]) throws {
        for folder in folders {
            for path in try FileManager.default.subpathsOfDirectory(atPath: folder.path).sorted() {
                let (file, names) = (folder.appending(path: path), path.split(separator: "/").map(String.init))
                guard !file.isFolder, !names.contains(where: { $0.hasPrefix(".") }) else { continue }
                if file.pathExtension != "swift" {
                    // Xcode flattens groups and keeps folder references, and a folder does not say which it is.
                    let last = names.firstIndex { $0.hasSuffix(".lproj") || $0.hasSuffix(".bundle") } ?? names.count - 1
                    resources += (0...last).map { .init(file, at: names[$0...].joined(separator: "/")) }
                } else if names.count > 2, names[0] == "Modules" {
                    modules[names[1], default: []].append(file)
                } else {
                    loose.append(file)
                }
            }
        }
    }
}
