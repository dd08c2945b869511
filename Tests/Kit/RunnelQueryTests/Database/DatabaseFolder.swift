import Foundation
import Testing

@testable import RunnelQuery

/// A temporary folder with a place for one database.
final class DatabaseFolder: Sendable {
    let url = FileManager.default.temporaryDirectory.appending(path: "runnel-database-\(UUID())").resolved
    var file: URL { url.appending(path: "cache") }
    var names: [String] { ((try? FileManager.default.contentsOfDirectory(atPath: url.path)) ?? []).sorted() }
    /// The names, without those of the files that SQLite keeps beside a database.
    var databases: [String] { names.filter { !$0.hasSuffix("-wal") && !$0.hasSuffix("-shm") } }

    init() {
        try? FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    }

    deinit {
        try? FileManager.default.removeItem(at: url)
    }

    @MainActor func open() -> Database { Database.at(file) }

    /// Writes records, and closes the file.
    @MainActor func save(_ changes: [RecordID: Record?]) {
        let database = open()
        database.write(changes)
        #expect(database.flush())
    }

    /// Runs SQL as another program would.
    func execute(_ script: String) throws {
        if !file.exists { try Data().write(to: file) }
        try Connection(file).execute(script)
    }

    func edit(_ change: (inout Data) throws -> Void) throws {
        var data = try Data(contentsOf: file)
        try change(&data)
        try data.write(to: file)
    }

    func holds(_ text: String) throws -> Bool {
        try names.contains { try Data(contentsOf: url.appending(path: $0)).range(of: Data(text.utf8)) != nil }
    }

    func mode(_ name: String) throws -> Int? {
        try FileManager.default.attributesOfItem(atPath: url.appending(path: name).path)[.posixPermissions] as? Int
    }
}

extension RecordID {
    init(_ key: some CustomStringConvertible, _ kind: Kind = .value, in name: String = "a") {
        self.init(name: name, kind: kind, key: key.description)
    }
}

extension RunnelQuery.Record {
    var text: String { String(decoding: body, as: UTF8.self) }

    init(_ text: String, at date: Double = 0, owner: String? = nil, keeps: (String, [String])? = nil) {
        self.init(body: Data(text.utf8), savedAt: date, owner: owner, keeps: keeps)
    }
}

extension Database {
    func texts(_ kind: RecordID.Kind = .value, in name: String = "a") -> [String: String] {
        Dictionary(uniqueKeysWithValues: records(named: name, kind: kind).map { ($0.key, $0.record.text) })
    }
}
