#if os(Linux)
import Foundation
import RunnelQuery
import RunnelSimulation
import Testing

/// The saved drafts of two creators, which come back one creator at a time.
@MainActor
@Suite(.simulated) struct SavedDraftTests {
    /// Counts the times that its id is looked up.
    private struct Row: Identifiable, Codable {
        struct ID: Hashable, Codable {
            @TaskLocal static var didHash: @MainActor () -> Void = {}

            let number: Int

            func hash(into hasher: inout Hasher) {
                MainActor.assumeIsolated { Self.didHash() }
                hasher.combine(number)
            }
        }

        let id: ID
    }

    @MainActor private struct App {
        let rows = QueryCache<Row.ID, Row> { Row(id: $0) }
        let lists: PagedQueryCache<NoKey, Row, Int>
        let creators: [Mutator<Row, Void, Row>]

        init(in file: URL, isOnline: Bool) {
            rows.client.isOnline = isOnline
            lists = PagedQueryCache(rows: rows, first: 0) { _, _ in Page(items: [Row(id: Row.ID(number: 0))]) }
            lists.persist(to: file)
            creators = ["even", "odd"].map { [rows, lists] name in
                rows.creator(name, alongside: { lists.insertions(of: $0.id) }, work: { $0 })
            }
        }
    }

    @Test func theyKeepTheirOrderAndCostInProportionToTheirNumber() async throws {
        func lookups(draftCount: Int) async throws -> Int {
            let folder = ScratchFolder()
            let old = App(in: folder.file, isOnline: true)
            let list = old.lists.query(NoKey())
            await settle()
            old.rows.client.isOnline = false
            for number in 1...draftCount { old.creators[number % 2](Row(id: Row.ID(number: number))) }
            old.rows.client.isInForeground = false
            let copy = try folder.copy()
            var count = 0
            let app = Row.ID.$didHash.withValue({ count += 1 }, operation: { App(in: copy.file, isOnline: false) })
            #expect(app.lists.query(NoKey()).pager.items.map(\.id) == list.pager.items.map(\.id))
            #expect(list.pager.items.count == draftCount + 1)
            return count
        }
        let (few, many) = (try await lookups(draftCount: 20), try await lookups(draftCount: 200))
        #expect(many < few * 20)
    }
}
#endif
