#if os(Linux)
import Foundation
import RunnelSeeded
import RunnelSimulation
import Testing

@testable import RunnelQuery

@MainActor
struct WriteQueueTests {
    private let folder = DatabaseFolder()

    /// A file where the database's folder should be makes every write fail.
    private var blocked: URL { folder.file.appending(path: "cache") }

    @Test func readsAgreeWithADictionaryWhateverIsWrittenYet() async throws {
        var random = SeededGenerator(seed: 1)
        var model: [RecordID: Int] = [:]
        let ids = ["a", "b"].flatMap { name in (0..<4).map { RecordID($0, in: name) } }
        // Each schedule opens the file that the last one left.
        try await explore(schedules: 10) { _ in
            let database = folder.open()
            for _ in 0..<40 {
                let (id, number) = (ids.randomElement(using: &random)!, Int.random(in: 0..<30, using: &random))
                switch number {
                case 0:
                    database.eraseAll(except: [id.name])
                    model = model.filter { $0.key.name == id.name }
                case 1:
                    database.erase(named: id.name, kinds: [.value])
                    model = model.filter { $0.key.name != id.name }
                case 2..<10: await Task.yield()
                default:
                    model[id] = number < 16 ? nil : number
                    database.write([id: model[id].map { Record("\($0)", at: Double($0)) }])
                }
                let named = model.filter { $0.key.name == id.name }
                #expect(ids.map { database.record($0)?.text } == ids.map { model[$0]?.description })
                #expect(database.texts(in: id.name).values.sorted() == named.values.map(\.description).sorted())
                #expect(database.newestDate(named: id.name, kind: .value) == named.values.max().map(Double.init))
            }
        }
    }

    @Test func droppingSegmentsTakesOnlyTheEarlierOnesOfThatOwner() async throws {
        try await simulate { _ in
            let database = folder.open()
            folder.save([RecordID(1, .segment): Record("", owner: "x"), RecordID(1, .list): Record("", owner: "x")])
            database.write([
                RecordID(2, .segment): Record("", owner: "x"), RecordID(3, .segment): Record("", owner: "y"),
            ])
            database.write([RecordID(4, .segment): Record("", owner: "x")], droppingSegmentsOf: ["x"])
            database.write([RecordID(5, .segment): Record("", owner: "x")])
            database.flush()
            #expect(database.texts(.segment).keys.sorted() == ["3", "4", "5"] && database.texts(.list).count == 1)
        }
    }

    @Test func aRunOfFailuresIsReportedOnceAndRetried() async throws {
        try await simulate { simulation in
            var reasons: [QueryFileError.Reason] = []
            let subscription: AnyCancellable
            try Data().write(to: folder.file)
            do {
                let database = Database.at(blocked)
                subscription = database.problems.sink { reasons.append($0.reason) }
                database.write([RecordID(1): Record("one")])
                #expect(!database.flush() && reasons == [] && database.texts() == ["1": "one"])
            }
            await simulation.advance(by: .seconds(20))
            try FileManager.default.removeItem(at: folder.file)
            await simulation.advance(by: .seconds(11))
            #expect(blocked.exists && Database.at(blocked).texts() == ["1": "one"] && reasons == [.unwritable])
            subscription.cancel()
        }
    }

    @Test func retriesHoldTheDatabaseUntilOneSucceeds() async throws {
        try await simulate { simulation in
            try Data().write(to: folder.file)
            Database.at(blocked).write([RecordID(1): Record("one")])
            weak let database = Database.at(blocked)
            await simulation.advance(by: .seconds(3_600))
            #expect(database != nil)
            try FileManager.default.removeItem(at: folder.file)
            await simulation.advance(by: .seconds(64))
            #expect(database == nil && Database.at(blocked).texts() == ["1": "one"])
        }
    }

    @Test func damageThatAReadFindsIsReportedLater() async throws {
        try await simulate { simulation in
            folder.save([RecordID(1): Record("one"), RecordID(2): Record("two")])
            try folder.execute("UPDATE records SET body = CAST('ten' AS BLOB) WHERE key = '2'")
            let database = folder.open()
            var reasons: [QueryFileError.Reason] = []
            let subscription = database.problems.sink { reasons.append($0.reason) }
            #expect(database.record(RecordID(2)) == nil && database.texts() == ["1": "one"] && reasons == [])
            await simulation.settle()
            #expect(database.openingProblem == nil && reasons == [.unreadable])
            subscription.cancel()
        }
    }
}
#endif
