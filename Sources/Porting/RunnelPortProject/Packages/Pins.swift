import Foundation

/// The revisions that an app's `Package.resolved` files record.
struct Pins: Sendable {
    private struct Pin: Decodable {
        struct State: Decodable { let revision, version, branch: String? }
        /// Version 1 of the format has `repositoryURL`, and later versions have `location`.
        let repositoryURL, location: String?
        let state: State
    }

    private struct File: Decodable {
        struct Object: Decodable { let pins: [Pin] }
        let object: Object?
        let pins: [Pin]?
    }

    private let states: [String: [Pin.State]]

    /// Reads those of `files` that exist. An earlier one wins.
    init(_ files: [URL]) throws {
        let pins = try files.filter(\.exists).flatMap { url in
            let file = try url.parsed(as: "a list of pins") { try JSONDecoder().decode(File.self, from: $0) }
            return file.pins ?? file.object?.pins ?? []
        }
        states = Dictionary(grouping: pins) { RepositoryURL($0.location ?? $0.repositoryURL ?? "").name.lowercased() }
            .mapValues { $0.map(\.state) }
    }

    /// The pinned commit. Like SwiftPM, it passes over a pin that the requirement no longer allows.
    func commit(of identity: String, for requirement: Requirement) -> String? {
        states[identity]?.first { state in
            if case .reference(let name) = requirement { return name == state.branch || name == state.revision }
            // A branch or a commit that the app asks for overrides the versions that its packages ask for.
            return state.version.flatMap { Version($0) }.map(requirement.allows) ?? true
        }?.revision
    }
}
