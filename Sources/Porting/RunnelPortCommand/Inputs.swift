import Foundation
import RunnelPortCutting
import RunnelPortProject

/// The places that the options name, or their defaults, checked.
struct Inputs {
    static let tool: URL = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()

    let output: OutputFolder
    let runnel: PackageLocation
    let fakes: FakeFolders
    /// The qualifications that the team has accepted.
    let accepted: Set<String>
    /// Where Runnel is built and dependencies are fetched, once for all of a user's apps.
    let cache: URL = FileManager.default.urls(for: .cachesDirectory, in: .userDomainMask)[0].appending(
        path: "runnel-port")
    private let location: URL
    private let excluded: [URL]
    private let packages: [PackageLocation]
    private let checkouts: [URL]

    init(_ options: Options) throws {
        location = try URL(existing: options.project ?? ".")
        let isInFolder = !location.isFolder || ["xcodeproj", "xcworkspace"].contains(location.pathExtension)
        let home = isInFolder ? location.deletingLastPathComponent() : location
        output = try OutputFolder(options.output ?? home.appending(path: ".runnel").path)
        runnel = try options.runnel.map { try PackageLocation($0) } ?? .ofThisTool()
        packages = try options.packages.map { try PackageLocation($0) }
        checkouts = try options.checkouts.map { try URL(existingFolder: $0) }

        let usual = [home.appending(path: FakeFolders.usualName)].filter(\.exists)
        let fakeFolders = options.fakes.isEmpty ? usual : try options.fakes.map { try URL(existingFolder: $0) }
        fakes = try FakeFolders(fakeFolders)
        excluded = try options.excluded.map { try URL(existing: $0) } + fakeFolders + [output.url]
        let lists =
            try options.accepted.map { [try URL(existing: $0)] }
            ?? fakeFolders.map { $0.appending(path: FakeFolders.acceptedName) }.filter(\.exists)
        accepted = Set(try lists.flatMap { Self.qualifications(in: try $0.text()) })
    }

    /// Reads `accepted.txt`. A line may be copied from the report with its count, and one that begins with `#` is a
    /// comment.
    static func qualifications(in text: String) -> [String] {
        text.split(whereSeparator: \.isNewline).map {
            $0.trimmingCharacters(in: .whitespaces).replacing(#/^\d+ tests?: /#, with: "")
        }
        .filter { !$0.isEmpty && !$0.hasPrefix("#") }
    }

    func project(_ options: Options, progress: ProgressLog) throws -> Project {
        let sources = PackageSources(
            packages: packages, checkouts: checkouts, cache: cache, supplied: [runnel.identity, "runnel"],
            progress: progress.say)
        guard !options.sources.isEmpty else { return try Project(at: location, excluding: excluded, sources: sources) }
        let folders = Folders(
            sources: options.sources, tests: options.tests, excluding: excluded, module: options.module,
            settings: options.settings)
        return try Project(folders: folders, sources: sources, imports: SourceFile.imports(of:))
    }
}
