import Foundation
import RunnelSeeded
import Testing

@testable import RunnelQuery

/// Damage that SQLite itself does not notice.
@MainActor
struct DamageTests {
    private let folder = DatabaseFolder()
    private let format2 = URL(filePath: #filePath + "/../../Samples/board-format-2.sqlite").standardized
    private let calls = Dictionary(uniqueKeysWithValues: (0..<20).map { ("call \($0)", "amount \($0)") })

    private func fill() {
        var changes: [RecordID: RunnelQuery.Record?] = [RecordID("draft", .setting, in: "b"): Record("text")]
        for (key, text) in calls { changes[RecordID(key, .mutation)] = Record(text, at: 1.5) }
        for number in 0..<20 { changes[RecordID(number)] = Record("value \(number)", at: -0.0) }
        folder.save(changes)
    }

    @Test(arguments: [
        "DELETE FROM records WHERE key = 'call 7'", "DELETE FROM records WHERE key = 'draft'", "DELETE FROM tally",
        "UPDATE records SET name = 'c' WHERE key = 'call 7'", "UPDATE records SET kind = 1 WHERE key = 'call 7'",
        "UPDATE records SET body = CAST('amount 8' AS BLOB) WHERE key = 'call 7'",
    ])
    func aLostOrAlteredCallIsReportedAndSparesTheRest(damage: String) throws {
        fill()
        try folder.execute(damage)
        #expect(folder.open().openingProblem?.reason == .unreadable)
        let database = folder.open()
        let left = database.texts(.mutation)
        #expect(database.openingProblem == nil && left.count >= 19 && left.allSatisfy { calls[$0.key] == $0.value })
    }

    @Test func noChangedBitLosesOrAltersTheUsersWorkInSilence() throws {
        var random = SeededGenerator(seed: 1)
        fill()
        let whole = try Data(contentsOf: folder.file)
        let used = whole.indices.filter { whole[$0] != 0 }
        for _ in 0..<100 {
            let (copy, offset) = (DatabaseFolder(), used.randomElement(using: &random)!)
            var data = whole
            data[offset] ^= 1 << Int.random(in: 0..<8, using: &random)
            try data.write(to: copy.file)
            let database = copy.open()
            let isWhole =
                database.texts(.mutation) == calls
                && database.record(RecordID("draft", .setting, in: "b"))?.text == "text"
            let isReported = database.openingProblem != nil || copy.names.contains("cache.set-aside-1")
            let isAltered = (0..<20).contains { ![nil, "value \($0)"].contains(database.record(RecordID($0))?.text) }
            #expect((isWhole || isReported) && !isAltered, "At byte \(offset)")
        }
    }

    @Test func aCallOutlivesItsLog() throws {
        let (database, copy) = (folder.open(), DatabaseFolder())
        fill()
        try Data(contentsOf: folder.file).write(to: copy.file)
        #expect(copy.open().texts(.mutation) == database.texts(.mutation))
    }

    @Test func aCallThatFormat2LeftInTheLogOutlivesItToo() throws {
        let (killed, copy) = (DatabaseFolder(), DatabaseFolder())
        try FileManager.default.copyItem(at: format2, to: folder.file)
        let old = try Connection(folder.file)
        try old.execute(
            "PRAGMA journal_mode = WAL; INSERT INTO records VALUES ('a', 3, '1', 0, NULL, NULL, NULL, x'41')")
        try Data(contentsOf: folder.file).write(to: killed.file)
        try Data(contentsOf: folder.file.log).write(to: killed.file.log)
        let database = killed.open()
        killed.save([RecordID(1): Record("one")])
        try Data(contentsOf: killed.file).write(to: copy.file)
        #expect(copy.open().texts(.mutation) == ["1": "A"])
        withExtendedLifetime((old, database)) {}
    }

    @Test func purgingAndErasingAreNoDamage() {
        folder.save([RecordID("id -1", .setting): Record("7"), RecordID("draft", .setting): Record("text")])
        folder.open().purge(named: "a", savedBefore: 1)
        folder.open().flush()
        fill()
        folder.open().erase(named: "a", kinds: [.mutation])
        let database = folder.open()
        #expect(database.openingProblem == nil && database.texts(.setting) == ["draft": "text"])
    }

    @Test func namesThatDifferOnlyInTheirEncodingAreNoDamage() {
        for name in ["e\u{301}", "\u{E9}", "\u{EA}"] { folder.save([RecordID(1, .mutation, in: name): Record("")]) }
        let database = folder.open()
        #expect(database.openingProblem == nil && database.names() == ["\u{E9}", "\u{EA}"])
    }

    @Test func aFileOfFormat2IsUpgradedByItsFirstWrite() throws {
        try FileManager.default.copyItem(at: format2, to: folder.file)
        let calls = folder.open().texts(.mutation, in: "cards")
        folder.save([RecordID(1): Record("one")])
        #expect(!calls.isEmpty && folder.open().texts(.mutation, in: "cards") == calls && folder.databases == ["cache"])
        try folder.execute("DELETE FROM records WHERE kind = 3")
        #expect(folder.open().openingProblem?.reason == .unreadable)
    }
}
