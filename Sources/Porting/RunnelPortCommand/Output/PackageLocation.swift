import Foundation

/// Where a package is, as the user gave it.
enum PackageLocation: Equatable {
    case folder(URL)
    /// `reference` is a version, a commit or a branch.
    case repository(String, reference: String)

    init(_ text: String) throws {
        guard text.contains("://") || text.hasPrefix("git@") else {
            self = .folder(try URL(existingFolder: text))
            guard URL(filePath: text).appending(path: "Package.swift").exists else {
                throw Refusal("There is no Package.swift in \(text.printable).")
            }
            return
        }
        if URLComponents(string: text)?.password != nil {
            throw Refusal("A package's URL has a password, which would be saved in the manifest. Put it in ~/.netrc.")
        }
        let parts = text.split(separator: "#", maxSplits: 1).map(String.init)
        self = .repository(parts[0], reference: try parts.dropFirst().first ?? Self.defaultBranch(of: parts[0]))
    }

    /// The copy of Runnel that this tool was built from.
    static func ofThisTool() throws -> PackageLocation {
        let root = (1...5).reduce(URL(filePath: #filePath).resolvingSymlinksInPath()) { url, _ in
            url.deletingLastPathComponent()
        }
        guard root.appending(path: "Package.swift").exists else {
            throw Refusal(
                "Runnel is no longer at \(root.path), where this tool was built. Give its folder or URL with --runnel.")
        }
        return .folder(root)
    }

    /// What SwiftPM calls the package.
    var identity: String {
        let name =
            switch self {
            case .folder(let url): url.lastPathComponent
            case .repository(let url, _): String(url.split { "/:".contains($0) }.last ?? "")
            }
        return String(name.hasSuffix(".git") ? name.dropLast(4) : name[...]).lowercased()
    }

    /// The entry for a manifest that is in `folder`.
    func declaration(from folder: URL) -> String {
        switch self {
        case .folder(let url):
            return ".package(path: \(url.path(from: folder).quoted))"
        case .repository(let url, let reference):
            if let version = reference.wholeMatch(of: #/v?(\d+\.\d+\.\d+(?:[-+].+)?)/#)?.1 {
                return ".package(url: \(url.quoted), exact: \(String(version).quoted))"
            }
            let isCommit = reference.count == 40 && reference.allSatisfy(\.isHexDigit)
            return ".package(url: \(url.quoted), \(isCommit ? "revision" : "branch"): \(reference.quoted))"
        }
    }

    private static func defaultBranch(of url: String) throws -> String {
        let result = try Invocation(["git", "ls-remote", "--symref", "--", url, "HEAD"])
        guard let branch = result.output.firstMatch(of: #/ref: refs/heads/(\S+)/#)?.1 else {
            throw result.refusal("git found no default branch at \(url.printable). Name a version or a branch after #.")
        }
        return String(branch)
    }
}
