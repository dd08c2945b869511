import Foundation
import Testing

@testable import RunnelQuery

@MainActor
struct OpeningTests {
    private let folder = DatabaseFolder()

    @Test func anEmptyFileIsANewOne() throws {
        try Data().write(to: folder.file)
        #expect(folder.open().openingProblem == nil)
        folder.save([RecordID(1): Record("one")])
        #expect(try folder.open().texts() == ["1": "one"] && folder.mode("cache") == 0o600)
    }

    @Test func aJSONFileWaitsUntilItIsImported() throws {
        let json = Data(#" {"format":1}"#.utf8)
        try json.write(to: folder.file)
        #expect(folder.open().openingProblem == nil)
        folder.save([RecordID(1): Record("one")])
        #expect(try Data(contentsOf: #require(folder.open().format1File)) == json)
        #expect(try folder.mode("cache.format-1") == 0o600)
        folder.open().removeFormat1File()
        #expect(folder.open().format1File == nil && folder.databases == ["cache"])
    }

    @Test func noJSONFileReplacesAnother() throws {
        for text in ["{1", "{2"] {
            try Data(text.utf8).write(to: folder.file)
            _ = folder.open()
        }
        folder.open().setAsideFormat1File()
        #expect(folder.names == ["cache.set-aside-1", "cache.set-aside-2"])
        #expect(try folder.holds("{1") && folder.holds("{2"))
    }

    @Test(arguments: [false, true])
    func aNewerFormatIsLeftAloneUntilEverythingIsErased(isOnlyInTheLog: Bool) throws {
        let original = DatabaseFolder()
        original.save([RecordID(1): Record("one")])
        let holder = isOnlyInTheLog ? original.open() : nil
        try original.execute("PRAGMA user_version = \(Format.number + 1)")
        for name in original.names {
            try FileManager.default.copyItem(
                at: original.url.appending(path: name), to: folder.url.appending(path: name))
        }
        withExtendedLifetime(holder) {}
        try expectUntouched(.otherVersion)

        let database = folder.open()
        database.eraseAll(except: ["a"])
        #expect(folder.names == [])
        folder.save([RecordID(2): Record("two")])
        #expect(database.texts() == ["2": "two"])
    }

    @Test func aFileThatALaterReleaseUpgradesWhileItIsOpenIsNotRepaired() throws {
        let database = folder.open()
        folder.save([RecordID(1, .mutation): Record("one")])
        try folder.execute("PRAGMA user_version = \(Format.number + 1); ALTER TABLE records ADD COLUMN more")
        database.write([RecordID(2): Record("two")])
        #expect(!database.flush() && folder.databases == ["cache"])
        #expect(try Connection(folder.file).run("SELECT key, more FROM records") == [[.text("1"), .null]])
    }

    @Test func aTableThatAnotherProcessHasJustMadeIsKept() throws {
        folder.save([RecordID(1, .mutation): Record("one")])
        try Connection(folder.file).createTable()
        #expect(folder.open().texts(.mutation) == ["1": "one"] && folder.databases == ["cache"])
    }

    @Test func someoneElsesDatabaseIsNeverChanged() throws {
        try folder.execute("PRAGMA journal_mode = WAL; CREATE TABLE records (name)")
        try expectUntouched(.unreadable) { $0.eraseAll(except: []) }
    }

    @Test func aFolderIsNeverChanged() throws {
        try FileManager.default.createDirectory(at: folder.file, withIntermediateDirectories: true)
        try expectUntouched(.unreadable) { $0.eraseAll(except: []) }
    }

    private func expectUntouched(_ reason: QueryFileError.Reason, after more: (Database) -> Void = { _ in }) throws {
        func files() -> [String: Data?] {
            Dictionary(
                uniqueKeysWithValues: folder.names.map { ($0, try? Data(contentsOf: folder.url.appending(path: $0))) })
        }
        let before = files()
        do {
            let database = folder.open()
            #expect(database.openingProblem?.reason == reason && database.texts() == [:])
            database.write([RecordID(2): Record("two")])
            database.purge(named: "a", savedBefore: 1)
            #expect(!database.flush())
            database.erase(named: "a", kinds: [.value])
            more(database)
        }
        #expect(files() == before)
    }
}
