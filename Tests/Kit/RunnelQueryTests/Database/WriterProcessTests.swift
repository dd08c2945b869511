#if os(Linux)
import Foundation
import RunnelSeeded
import RunnelSimulation
import Testing

@testable import RunnelQuery

/// What call number `call` writes: a count, one large record, and a mutation in place of an earlier one.
private func changes(ofCall call: Int) -> [RecordID: RunnelQuery.Record?] {
    [
        RecordID("calls", .setting): Record("\(call)"),
        RecordID(call % 7): Record(String(repeating: "\(call) ", count: 5000)),
        RecordID(call, .mutation): Record("\(call)"), RecordID(call - 3, .mutation): nil,
    ]
}

/// Makes this process meet a full disk.
func limitFiles(to size: rlim_t) {
    signal(SIGXFSZ, SIG_IGN)
    var limit = rlimit()
    getrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit)
    limit.rlim_cur = min(size, limit.rlim_max)
    setrlimit(__rlimit_resource_t(RLIMIT_FSIZE.rawValue), &limit)
}

extension Database {
    fileprivate var calls: Int { record(RecordID("calls", .setting)).flatMap { Int($0.text) } ?? 0 }
}

@Suite(.realTime)
struct WriterProcessTests {
    private let folder = DatabaseFolder()

    /// The first writer may die while it makes the file. The others open what it left, and die in their later commits.
    @Test(arguments: 0..<4 as Range<UInt64>)
    func aKilledWriterLeavesWholeCallsInOrder(seed: UInt64) async throws {
        var random = SeededGenerator(seed: seed)
        for writer in 1...3 {
            let (file, life) = (folder.file, UInt32.random(in: 0...20_000, using: &random))
            let result = await #expect(processExitsWith: .signal(SIGKILL), observing: [\.standardOutputContent]) {
                [file = file as URL, life = life as UInt32, writer = writer as Int] in
                let database = await Database.at(file)
                if writer > 1 {
                    database.write(changes(ofCall: database.calls + 1))
                    database.flush()
                }
                Thread.detachNewThread {
                    usleep(life)
                    kill(getpid(), SIGKILL)
                }
                for call in (database.calls + 1)... {
                    database.write(changes(ofCall: call))
                    if call % 5 == 0, database.flush() { FileHandle.standardOutput.write(Data("\(call) ".utf8)) }
                }
            }
            let flushed = String(decoding: result?.standardOutputContent ?? [], as: UTF8.self).split(separator: " ")
                .last
            let database = await folder.open()
            let calls = database.calls
            let expected = (0..<calls).suffix(7).reduce(into: [:]) { $0.merge(changes(ofCall: $1 + 1)) { $1 } }
            #expect(database.openingProblem == nil && calls >= flushed.flatMap { Int($0) } ?? 0)
            for kind in [RecordID.Kind.value, .mutation] {
                let texts = expected.filter { $0.key.kind == kind }.compactMap { id, record in
                    record.map { (id.key, $0.text) }
                }
                #expect(database.texts(kind) == Dictionary(uniqueKeysWithValues: texts))
            }
            #expect(Set(folder.names).isSubset(of: ["cache", "cache-wal", "cache-shm", "cache-journal"]))
        }
    }

    @Test func aFullDiskLosesNothing() async {
        await #expect(processExitsWith: .success) { [file = folder.file as URL] in
            let database = await Database.at(file)
            database.write([RecordID(1): Record("one"), RecordID(1, in: "b"): Record("erased")])
            #expect(database.flush())
            limitFiles(to: 1)
            database.write([RecordID(1): nil, RecordID(2): Record("two")])
            database.erase(named: "b", kinds: [.value])
            #expect(!database.flush() && database.texts() == ["2": "two"] && database.texts(in: "b") == [:])
            limitFiles(to: .max)
            #expect(database.flush())
        }
        let database = await folder.open()
        #expect(database.texts() == ["2": "two"] && database.texts(in: "b") == [:])
    }

    /// A full disk is the same to SQLite: no new file can be made.
    @Test func aFileThatWasClosedOpensInAReadOnlyFolder() async {
        await #expect(processExitsWith: .success) {
            guard becomeOrdinaryUser() else { return }
            let folder = DatabaseFolder()
            await folder.save([RecordID(1, .setting): Record("one")])
            chmod(folder.url.path, 0o500)
            #expect(await folder.open().texts(.setting) == ["1": "one"])
            chmod(folder.url.path, 0o700)
            #expect((try? Data(contentsOf: folder.file.log))?.isEmpty == true)
        }
    }

    @Test func aDamagedFileStaysUntilThereIsRoomToRepairIt() async throws {
        await folder.save([RecordID(1, .mutation): Record("one")])
        try folder.edit { $0[0] = 0 }
        await #expect(processExitsWith: .success) { [file = folder.file as URL] in
            limitFiles(to: 5000)
            #expect(await Database.at(file).openingProblem?.reason == .unreadable)
            limitFiles(to: .max)
        }
        #expect(folder.databases == ["cache"])
        #expect(await folder.open().texts(.mutation) == ["1": "one"])
    }
}
#endif
