import Foundation

/// The app's own Xcode projects and packages, found by following a `ProjectEntry`.
struct ProjectParts {
    private(set) var projects: [XcodeProject] = []
    private(set) var packages: [URL] = []
    /// The places where a `Package.resolved` may be, the one that Xcode would use first.
    private(set) var pinFiles: [URL] = []

    init(from entry: ProjectEntry, excluding excluded: [URL], notes: inout [String]) throws {
        let pins = "xcshareddata/swiftpm/Package.resolved"
        var pending = [entry.url]
        if entry.kind == .workspace {
            pending = try Workspace.members(of: entry.url)
            pinFiles = [entry.url.following(pins)]
        }
        var seen: Set<String> = []
        while !pending.isEmpty {
            let listed = pending.removeFirst()
            // Pods are read as dependencies.
            guard listed.lastPathComponent != "Pods.xcodeproj", !listed.isInside(anyOf: excluded) else { continue }
            let isProject = listed.pathExtension == "xcodeproj"
            guard let url = listed.onDisk?.resolvingSymlinksInPath() else {
                if isProject { notes.append("\(listed.path) is not on disk, so its targets were passed over.") }
                continue
            }
            guard seen.insert(url.path).inserted else { continue }
            if isProject {
                let project = try XcodeProject(at: url)
                projects.append(project)
                pinFiles.append(url.following("project.xcworkspace/" + pins))
                pending += project.subprojects
                packages += try project.localPackages(excluding: excluded)
            } else if url.holdsPackage {
                packages.append(url)
            }
        }
        pinFiles += packages.map { $0.following("Package.resolved") }
    }
}
