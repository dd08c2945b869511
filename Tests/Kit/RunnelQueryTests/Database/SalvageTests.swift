import Foundation
import RunnelSeeded
import Testing

@testable import RunnelQuery

@MainActor
struct SalvageTests {
    private let folder = DatabaseFolder()
    /// Some are longer than a page.
    private let texts = Dictionary(
        uniqueKeysWithValues: (0..<300).map {
            ("\($0)", "<\($0)>" + String(repeating: "x", count: $0 % 100 == 7 ? 9000 : 200))
        })

    private func fill() {
        let database = folder.open()
        for (key, text) in texts.sorted(by: <) {
            database.write([RecordID(key, .mutation): Record(text, at: Double(key)! - 1.5 * Double(key.count))])
        }
        database.flush()
    }

    @Test func anyOtherFileIsSetAside() throws {
        try Data("private words".utf8).write(to: folder.file)
        let problem = try #require(folder.open().openingProblem)
        #expect(problem.reason == .unreadable)
        #expect(
            problem.cause?.localizedDescription == """
                It was damaged, and is kept at \(folder.file.path).set-aside-1. What could be read is in a new file. \
                Unsent changes in the unreadable part may be lost.
                """)
        #expect(try folder.names == ["cache.set-aside-1"] && folder.mode("cache.set-aside-1") == 0o600)
    }

    @Test(arguments: [1, 2])
    func losingTheHeaderOrTheRootLosesNoRecord(page: Int) throws {
        fill()
        try folder.edit { $0.resetBytes(in: (page - 1) * 4096..<page * 4096) }
        let database = folder.open()
        #expect(database.texts(.mutation) == texts)
        #expect(
            ["1", "3", "10", "299"].map { database.record(RecordID($0, .mutation))?.savedAt } == [-0.5, 1.5, 7, 294.5])
        #expect(try folder.mode("cache") == 0o600 && folder.mode("cache.set-aside-1") == 0o600)
    }

    @Test(arguments: [4096 * 5, 4096 * 5 + 2000, 100])
    func aCutFileKeepsTheRecordsThatAreLeft(lostBytes: Int) throws {
        fill()
        try folder.edit { $0.removeLast(lostBytes) }
        let left = try texts.filter { try $0.value.count < 4096 && folder.holds($0.value) }
        let database = folder.open()
        #expect(database.openingProblem?.reason == .unreadable && left.count > 200)
        #expect(database.texts(.mutation).filter { $0.value.count < 4096 } == left)
    }

    @Test func aDamagedHeaderDoesNotMakeTheFileReadOnly() throws {
        fill()
        try folder.edit { $0[18] = 9 }
        folder.save([RecordID(1): Record("one")])
        #expect(folder.open().texts(.mutation) == texts)
    }

    @Test func removedRecordsDoNotComeBack() throws {
        fill()
        folder.save(Dictionary(uniqueKeysWithValues: (1..<300).map { (RecordID($0, .mutation), nil) }))
        try folder.edit { $0.resetBytes(in: 0..<16) }
        #expect(folder.open().texts(.mutation).keys.sorted() == ["0"])
    }

    @Test func commitsThatAreOnlyInTheLogAreSalvaged() throws {
        fill()
        let (database, copy) = (folder.open(), DatabaseFolder())
        folder.save([RecordID(0, .mutation): nil, RecordID(1, .mutation): nil])
        try FileManager.default.copyItem(at: folder.file.log, to: copy.file.log)
        try Data(contentsOf: folder.file).write(to: copy.file)
        let rows = try FileImage(copy.file).salvagedRows()
        #expect(
            Dictionary(uniqueKeysWithValues: rows.map { ($0.id.key, $0.record.body) })
                == database.texts(.mutation).mapValues { Data($0.utf8) })
    }

    /// The log is short, and its pages have high numbers.
    @Test(arguments: [0, 4096]) func aFileThatHasLostItsPagesKeepsWhatIsInItsLog(size: Int) throws {
        fill()
        let (database, copy) = (folder.open(), DatabaseFolder())
        folder.save([RecordID("draft", .setting): Record("text")])
        let log = try Data(contentsOf: folder.file.log)
        try log.write(to: copy.file.log)
        try Data(contentsOf: folder.file).prefix(size).write(to: copy.file)
        #expect(copy.open().openingProblem?.reason == .unreadable)
        #expect(copy.open().texts(.setting) == database.texts(.setting))
        #expect(try Data(contentsOf: copy.url.appending(path: "cache.set-aside-1-wal")) == log)
    }

    @Test func aLogThatCannotBeReadIsSetAsideWithItsEmptyFile() throws {
        try Data().write(to: folder.file)
        try Data("unsent".utf8).write(to: folder.file.log)
        #expect(folder.open().openingProblem?.reason == .unreadable)
        folder.save([RecordID(1): Record("one")])
        #expect(try folder.holds("unsent"))
    }

    @Test func damageThatAWriteFindsIsRepaired() throws {
        fill()
        try folder.edit { $0.resetBytes(in: 4096..<8192) }
        folder.save([RecordID(1): Record("one")])
        #expect(folder.databases == ["cache", "cache.set-aside-1"])
        #expect(folder.open().texts(.mutation) == texts && folder.open().texts() == ["1": "one"])
    }

    @Test func damageThatErasingFindsLeavesNoCopy() throws {
        folder.save([RecordID(1): Record("secret"), RecordID(1, in: "b"): Record("kept")])
        try folder.edit { $0.resetBytes(in: 8192..<16384) }
        folder.open().eraseAll(except: ["b"])
        #expect(try folder.databases == ["cache"] && !folder.holds("secret") && folder.open().texts(in: "b").count == 1)
    }

    @Test func aRepairThatWasKilledIsFinished() throws {
        fill()
        try FileManager.default.moveItem(at: folder.file, to: folder.file.salvaged)
        #expect(folder.open().texts(.mutation) == texts && folder.databases == ["cache"])
    }

    @Test(arguments: 0..<20 as Range<UInt64>)
    func aPageOfNoiseCostsOnlyItsOwnRecords(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        fill()
        try folder.edit { data in
            let start = Int.random(in: 1..<data.count / 4096, using: &random) * 4096
            // Half still say that they hold rows.
            for offset in Int(seed % 2)..<4096 { data[start + offset] = .random(in: 0...255, using: &random) }
            data[0] = 0
        }
        let salvaged = folder.open().texts(.mutation)
        #expect(salvaged.count >= 280 && salvaged.allSatisfy { texts[$0.key] == $0.value })
    }
}
