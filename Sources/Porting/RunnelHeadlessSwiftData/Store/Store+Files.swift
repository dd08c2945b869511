import Foundation
import RunnelPortRuntime

// A store "on disk" stays in memory until the process ends. Its file holds only its identifier, so that a test can open
// the store again, look for the file, or delete the file to start afresh.
extension Store {
    static let inMemoryURL: URL = URL(filePath: "/dev/null")
    nonisolated(unsafe) private static var onDisk: [String: Store] = [:]

    static func open(_ configuration: ModelConfiguration, for entities: Set<RunnelEntity>) throws -> Store {
        guard configuration.cloudKitContainerIdentifier == nil else { RunnelGap.trap("CloudKit", .name) }
        let url = configuration.url.standardizedFileURL
        guard url.isFileURL else { throw SwiftDataError.loadIssueModelContainer }
        if let contents = try? Data(contentsOf: url), !contents.isEmpty {
            guard let store = onDisk[String(decoding: contents, as: UTF8.self)],
                store.url.resolvingSymlinksInPath() == url.resolvingSymlinksInPath()
            else { RunnelGap.trap("a SwiftData file that was copied, moved or made outside this test") }
            guard store.entities == entities else { RunnelGap.trap("a migration of a SwiftData store") }
            return store
        }
        guard configuration.allowsSave else { RunnelGap.trap("a new store that is read-only, which iOS may refuse") }
        let store = Store(at: url, for: entities)
        guard url != inMemoryURL else { return store }
        do {
            try FileManager.default.createDirectory(
                at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
            try Data(store.identifier.utf8).write(to: url)
        } catch {
            throw SwiftDataError.loadIssueModelContainer
        }
        onDisk[store.identifier] = store
        return store
    }

    func removeFile() throws {
        guard Self.onDisk.removeValue(forKey: identifier) != nil, (try? Data(contentsOf: url)) == Data(identifier.utf8)
        else { return }
        try FileManager.default.removeItem(at: url)
    }
}
