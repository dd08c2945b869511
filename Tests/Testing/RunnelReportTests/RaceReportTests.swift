#if os(Linux)
import Foundation
import FoundationNetworking
import Runnel
import RunnelSimulation
import Testing

@MainActor
private final class Search {
    let server = Server()
    var shown = ""

    func search(_ text: String) {
        Task {  // search
            shown = try await server.echo(text)  // reply
        }
    }

    func clear() {
        Task {  // clear
            shown = try await server.echo("")  // cleared
        }
    }
}

private final class Tally: @unchecked Sendable {
    private let lock = NSLock()
    private var stored = 0

    var count: Int {
        get { lock.withLock { stored } }  // get
        set { lock.withLock { stored = newValue } }  // set
    }
}

@MainActor
struct RaceReportTests {
    private func failure(of body: @escaping @MainActor (Simulation) async throws -> Void) async throws
        -> ScheduleFailure
    {
        try await #require(throws: ScheduleFailure.self) { try await explore(schedules: 500, body) }
    }

    private func report(of body: @escaping @MainActor (Simulation) async throws -> Void) async throws -> String {
        let failure = try await failure(of: body)
        try failure.traceFile.map(FileManager.default.removeItem)
        return failure.description
    }

    @Test func aLateReplyIsNamedByTheAppsFrameAmongMuchOtherWork() async throws {
        let report = try await report { simulation in
            let model = Search()
            Task { for _ in 0..<200 { try await Task.sleep(for: .milliseconds(7)) } }
            await simulation.advance(by: .milliseconds(300))
            model.search("du")
            await simulation.advance(by: .milliseconds(200))
            model.clear()
            await simulation.advance(by: .seconds(2))
            #expect(model.shown == "")
        }
        expect(
            report, has: "These two steps raced", "1. At ", "(\(place("clear"))) resumes",
            "\(place("cleared")), in closure",
            "2. At ", "(\(place("search"))) resumes", "\(place("reply")), in closure", "A * marks", " more\n", "\n*  ",
            "is chosen", "from \(place("reply"))", "\n 1 ", "from \(place("cleared"))", "\n 2 ",
            "from \(place("reply"))")
        #expect(report.split(separator: "\n").count < 50, "\(report)")
    }

    @Test func aRequestsOwnQueuesAreNotTheRace() async throws {
        let report = try await report { simulation in
            simulation.network.stub("GET", "/", latency: .milliseconds(50) ... .seconds(1), reply: .json("[]"))
            var order: [Int] = []
            for number in 1...2 {
                Task {  // request
                    _ = try await URLSession.shared.data(from: URL(string: "https://books.test/")!)
                    order.append(number)
                }
                await simulation.advance(by: .milliseconds(200))
            }
            await simulation.advance(by: .seconds(2))
            #expect(order == [1, 2])
        }
        expect(
            report, has: "task 2 (\(place("request"))) resumes", "2. At ", "task 1 (\(place("request"))) resumes", "A *"
        )
        #expect(!report.contains("block"), "\(report)")
    }

    @Test func theStepsThatRacedNeedNotBeThoseThatDeparted() async throws {
        let report = try await report { simulation in
            let names = Tally()
            @Sendable func work(then write: @escaping @Sendable () -> Void) {
                DispatchQueue.global().async { DispatchQueue.global().async(execute: write) }
            }
            work { DispatchQueue.main.async { names.count = 1 } }  // older
            work { DispatchQueue.main.async { names.count = 2 } }  // newer
            await simulation.settle()
            #expect(names.count == 2)
        }
        expect(report, has: "1. At 0 s", place("newer"), "2. At 0 s", place("older"), "A * marks")
    }

    @Test func aLostUpdateNamesBothUsesOfTheLock() async throws {
        let report = try await report { simulation in
            let tally = Tally()
            DispatchQueue.global().async { tally.count += 1 }  // one
            DispatchQueue.global().async { tally.count += 2 }  // two
            await simulation.settle()
            #expect(tally.count == 3)
        }
        let race = report.prefix { $0 != "*" }.description
        expect(race, has: "1. At 0 s, block ", place("get"), "2. At 0 s, block ", "is overtaken when it", "lock")
        for line in ["one", "two"] { expect(race, has: "from \(place(line)), in closure") }
    }

    @Test func aConcurrentQueueIsCalledThat() async throws {
        let report = try await report { simulation in
            let (tally, operations) = (Tally(), OperationQueue())
            let (reads, writes) = (
                DispatchQueue(label: "reads", attributes: .concurrent), DispatchQueue(label: "writes")
            )
            operations.maxConcurrentOperationCount = 1
            operations.addOperation { _ = tally.count }
            await simulation.settle()
            for number in 1...2 { reads.async { writes.async { tally.count = number } } }
            await simulation.settle()
            #expect(tally.count == 2)
        }
        expect(report, has: "raced", "on the concurrent queue “reads”", "A * marks", "on the queue “writes”")
        #expect(!report.contains("concurrent queue “NSOperationQueue"), "\(report)")
    }

    @Test func aFailureThatNoOrderCausesNamesNoRace() async throws {
        let report = try await report { simulation in
            Search().search("du")
            await simulation.advance(by: .seconds(2))
            #expect(!simulation.choose(from: [false, true]))  // choice
            Task { print(terminator: "") }  // after the failure
            await simulation.settle()
        }
        expect(report, has: "\n* ", "true is chosen, at \(place("choice"))")
        #expect(!report.contains("raced") && !report.contains(place("after the failure")), "\(report)")
    }

    @Test func thePageEndsOnTheFailureAndMarksTheRace() async throws {
        struct Page: Decodable {
            struct Lane: Decodable { let name: String, place: String?, isRunnels: Bool }
            struct Event: Decodable { let lane: Int, kind: String, raceMark: Int? }
            let lanes: [Lane], events: [Event], failure: [String]
        }
        let text = "</script><img src=x onerror=alert(1)>"
        let failure = try await self.failure { simulation in
            let (model, field) = (Search(), ValidatedField(""))
            let command = Command<Void, Void>(enabledWhen: field.$value.map(\.isEmpty)) {}
            let token = field.$value.sink { _ in }  // the app's sink
            model.search(text)
            model.clear()
            await simulation.advance(by: .seconds(2))
            #expect(model.shown == "")
            _ = (token, command)
        }
        let file = try #require(failure.traceFile)
        let html = try String(contentsOf: file, encoding: .utf8)
        try FileManager.default.removeItem(at: file)
        let json = try #require(html.firstMatch(of: /application\/json">([^<]*)<\/script>/)).1
        let page = try JSONDecoder().decode(Page.self, from: Data(json.utf8))

        #expect(page.failure[0].contains(text) && !html.contains("<img") && page.events.last?.kind == "failure")
        let raced = page.events.filter { $0.raceMark != nil }.map { page.lanes[$0.lane].place }
        let sinks = page.lanes.filter { $0.name.hasPrefix("sink") }
        #expect(raced == [place("clear"), place("search")])
        #expect(sinks.count > 1 && sinks.filter { !$0.isRunnels }.map(\.place) == [place("the app's sink")])
    }
}
#endif
