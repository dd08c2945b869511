#if os(Linux)
import Foundation
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
private final class Screen {
    @Published var count = 0
    @Published var title = ""
    var tokens: Set<AnyCancellable> = []
    var task: Task<Void, Never>?

    func tick() async { count += 1 }
}

@MainActor
@Suite(.simulated) struct LeakReportTests {
    let numbers = PassthroughSubject<Int, Never>()
    let mark = Mark()

    /// Leaks a screen beside innocent work, and expects one holder, at the mark.
    private func expectHolder(
        _ name: String, sourceLocation: SourceLocation = #_sourceLocation, _ leak: (Screen) async -> Void
    ) async throws {
        let failure = try await #require(throws: TestFailure.self, sourceLocation: sourceLocation) {
            try await withLeakCheck { leaks in
                let screen = leaks.track(Screen())
                startInnocentWork(for: screen)
                await leak(screen)
                startInnocentWork(for: screen)
            }
        }
        let holders = failure.description.split(separator: "\n").filter { $0.hasPrefix("- ") }
        #expect(
            holders.map { $0.hasPrefix("- Screen is held by the \(name) at") } == [true], "\(failure)",
            sourceLocation: sourceLocation)
        #expect(mark.isNamed(in: holders), sourceLocation: sourceLocation)
    }

    private func startInnocentWork(for screen: Screen) {
        numbers.sink { [weak screen] in screen?.count = $0 }.store(in: &screen.tokens)
        screen.task = Task { await screen.tick() }
        Task { [weak screen] in
            while (try? await Task.sleep(for: .seconds(0.3))) != nil { await screen?.tick() }
        }
    }

    @Test func aSink() async throws {
        try await expectHolder("`sink`") { screen in
            mark(numbers.sink { screen.count = $0 }).store(in: &screen.tokens)
        }
    }

    @Test func anAssign() async throws {
        try await expectHolder("`assign(to:on:)`") { mark(numbers.assign(to: \.count, on: $0)).store(in: &$0.tokens) }
    }

    @Test func anOperatorAboveAPublishedProperty() async throws {
        try await expectHolder("`assign(to:)`") { screen in
            mark(numbers.map { "\($0 + screen.count)" }.assign(to: &screen.$title))
        }
    }

    @Test func aSinkMadeOnAQueue() async throws {
        try await expectHolder("`sink`") { screen in
            DispatchQueue.main.async { mark(numbers.sink { screen.count = $0 }).store(in: &screen.tokens) }
            await Simulation.current?.settle()
        }
    }

    @Test func aTaskThatIgnoresCancels() async throws {
        try await expectHolder("task") { screen in
            _ = mark(Task.detached { await poll(screen) })
        }
    }

    @Test func aTaskThatMakesAWeakReferenceStrong() async throws {
        try await expectHolder("task") { screen in
            _ = mark(Task { [weak screen] in if let screen { await poll(screen) } })
        }
    }

    @Test func eachOfTwoHolders() async throws {
        let failure = try await #require(throws: TestFailure.self) {
            try await withLeakCheck(timeout: .seconds(2)) { leaks in
                let screen = leaks.track(Screen())
                numbers.sink { screen.count = $0 }.store(in: &screen.tokens)
                numbers.assign(to: \.count, on: screen).store(in: &screen.tokens)
                Task { await poll(screen) }
            }
        }
        #expect(["`sink`", "`assign(to:on:)`", "the task"].allSatisfy(failure.description.contains), "\(failure)")
    }

    @Test func innocentWorkIsNotBlamed() async throws {
        let kept = Screen()
        let failure = try await #require(throws: TestFailure.self) {
            try await withLeakCheck(timeout: .seconds(2)) { startInnocentWork(for: $0.track(kept)) }
        }
        #expect(!failure.description.contains("is held by"))
        withExtendedLifetime(kept) {}
    }

    @Test func pendingTeardownIsNoLeakAndAPassCancelsNothing() async throws {
        var (heard, token): ([Int], AnyCancellable?) = ([], nil)
        _ = Simulation.current?.startTrace(includingValues: true)
        try await withLeakCheck(timeout: .seconds(2)) { leaks in
            let screen = leaks.track(Screen())
            token = numbers.sink { heard.append($0) }
            _ = Just(screen).sink { _ in }
            Task { _ = (try await Task.sleep(for: .seconds(1)), screen) }
        }
        numbers.send(1)
        token?.cancel()
        #expect(heard == [1])
    }
}

private func poll(_ screen: Screen) async {
    while true {
        try? await Task.sleep(for: .seconds(0.7))
        await screen.tick()
    }
}
#endif
