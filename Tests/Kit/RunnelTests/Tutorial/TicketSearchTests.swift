#if os(Linux)
import RunnelSimulation
import RunnelTesting
import Testing

/// Each call takes a second.
private actor SlowTracker: Tracker {
    private(set) var open = [Ticket(id: 7, title: "Crash on launch"), Ticket(id: 8, title: "Crash on exit")]

    func search(_ text: String) async throws -> [Ticket] {
        try await Task.sleep(for: .seconds(1))
        return open.filter { $0.title.hasPrefix(text) }
    }

    func close(_ id: Ticket.ID) async throws {
        try await Task.sleep(for: .seconds(1))
        open.removeAll { $0.id == id }
    }
}

@MainActor
struct TicketSearchTests {
    @Test func aTicketIsFoundAndClosed() async throws {
        try await simulate { simulation in
            let view = TicketSearchView(model: TicketSearchModel(tracker: SlowTracker()))
            view.entry.type("Crash")
            await simulation.advance(by: .milliseconds(1_300))
            view.closeTaps.send(7)
            await simulation.settle()
            #expect(view.rows == ["Crash on launch (closing…)", "Crash on exit"])

            await simulation.advance(by: .seconds(2))
            #expect(view.rows == ["Crash on exit"])
            #expect(view.notice == "Closed #7.")
        }
    }

    @Test func leavingTheScreenFreesItAndLosesNoWork() async throws {
        try await simulate { simulation in
            let tracker = SlowTracker()
            weak var freed: TicketSearchModel?
            do {
                let model = TicketSearchModel(tracker: tracker)
                freed = model
                let view = TicketSearchView(model: model)
                withExtendedLifetime(view) { view.closeTaps.send(7) }
            }
            await simulation.settle()
            #expect(freed == nil)
            await simulation.advance(by: .seconds(1))
            #expect(await tracker.open.map(\.id) == [8])
        }
    }
}
#endif
