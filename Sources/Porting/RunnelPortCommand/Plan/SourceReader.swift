import Foundation
import RunnelPortCutting
import RunnelPortProject

/// Reads Swift files, and keeps what parsing told of each so that the next run parses only those that have changed.
struct SourceReader: Sendable {
    let folder: URL
    /// Changes when the tool is built again, which makes the saved results invalid.
    let stamp: String

    func read(_ urls: [URL], conditions: Conditions, areFakes: Bool = false) async throws -> [SourceFile] {
        struct Entry: Codable {
            let key: Fingerprint
            let reading: SourceFile.Reading
        }
        return try await urls.concurrentMap { url in
            let source = try Data(contentsOf: url)
            let key = Fingerprint([stamp, Fingerprint(bytes: Array(source)).description])
            let cache = folder.appending(path: Fingerprint([url.path, conditions.key.description]).description)
            let entry = try? JSONDecoder().decode(Entry.self, from: Data(contentsOf: cache))
            let known = entry?.key == key ? entry?.reading : nil
            let file = try SourceFile(source, at: url, conditions: conditions, isFake: areFakes, known: known)
            if known == nil { try cache.update(to: JSONEncoder().encode(Entry(key: key, reading: file.reading))) }
            return file
        }
    }
}
