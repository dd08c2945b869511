#if os(Linux)
import Foundation
import Runnel
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
private final class Screen {
    @Published var count = 0
    @Published var title = ""
    var tokens: Set<AnyCancellable> = []
    var task: Task<Void, Never>?
    var onChange: (() -> Void)?
    var save: Command<Void, Void>?
    var source: (any DispatchSourceTimer)?
    var child: Child?
    var work: DispatchWorkItem?
    var anything: Any?
    /// It takes no room, and the runtime gives it the offset 0.
    let nothing: Void = ()

    func tick() async { count += 1 }
}

@MainActor
private final class Child {
    var parent: Screen?
    unowned var owner: Screen?
    var block: (@convention(block) () -> Void)?
}

private struct Router {
    var depth = 0
    unowned let screen: Screen
}

private enum Route {
    case back(Router)
    case forward(Int, Screen)
}

private final class Box<Value> {
    var value: Value

    init(_ value: Value) { self.value = value }
}

@MainActor
private final class Analytics {
    static let shared = Analytics()
    var handlers: [String: () -> Void] = [:]
    var screens: [Screen] = []
    var token: AnyCancellable?
    var heard = 0
}

/// The loops outlast a leak check, and then end. One that went on would run during each later test of the process.
private let turnsOfALoop = 20

private func poll(_ screen: Screen) async {
    for _ in 0..<turnsOfALoop {
        try? await Task.sleep(for: .seconds(0.7))
        await screen.tick()
    }
}

private let ping = Notification.Name("ping")

@MainActor
@Suite(.simulated) struct LeakReportTests {
    let numbers = PassthroughSubject<Int, Never>()

    private func report(of body: (LeakCheck) async -> Void) async -> String {
        do { try await withLeakCheck(body) } catch { return "\(error)" }
        return "Nothing leaked."
    }

    /// Leaks a screen beside innocent work, and expects just these holders.
    private func expectHolders(
        _ holders: String..., sourceLocation: SourceLocation = #_sourceLocation, leak: (Screen) async -> Void
    ) async {
        weak var leaked: Screen?
        let report = await report { leaks in
            let screen = leaks.track(Screen())
            leaked = screen
            startInnocentWork(for: screen)
            await leak(screen)
            startInnocentWork(for: screen)
        }
        let lines = report.split(separator: "\n").filter { $0.hasPrefix("- ") }.map(String.init)
        #expect(
            Set(lines) == Set(holders.map { "- Screen is held by \($0)." }), "\(report)", sourceLocation: sourceLocation
        )
        leaked?.source?.cancel()
    }

    private func startInnocentWork(for screen: Screen) {
        numbers.sink { [weak screen] in screen?.count = $0 }.store(in: &screen.tokens)
        numbers.sink { [unowned screen] in screen.count = $0 }.store(in: &screen.tokens)
        screen.child = screen.child ?? Child()
        screen.child?.owner = screen
        screen.task = Task { await screen.tick() }
        Task { [weak screen] in
            for _ in 0..<turnsOfALoop where (try? await Task.sleep(for: .seconds(0.3))) != nil { await screen?.tick() }
        }
    }

    @Test func subscriptions() async {
        await expectHolders("the `sink` at \(place("sink"))") { screen in
            numbers.sink { screen.count = $0 }.store(in: &screen.tokens)  // sink
        }
        await expectHolders("the `assign(to:on:)` at \(place("assign"))") {
            numbers.assign(to: \.count, on: $0).store(in: &$0.tokens)  // assign
        }
        await expectHolders("the `assign(to:)` at \(place("end")), through the closure at \(place("map"))") { screen in
            numbers.map { "\($0 + screen.count)" }  // map
                .assign(to: &screen.$title)  // end
        }
        await expectHolders("the `sink` at \(place("on a queue"))") { screen in
            DispatchQueue.main.async { numbers.sink { screen.count = $0 }.store(in: &screen.tokens) }  // on a queue
            await Simulation.current?.settle()
        }
    }

    @Test func tasks() async {
        await expectHolders("the task at \(place("detached"))") { screen in
            Task.detached { await poll(screen) }  // detached
        }
        // A frame keeps words that its task has finished with, so this cannot be told from the innocent loop.
        let report = await report { leaks in
            let screen = leaks.track(Screen())
            Task { [weak screen] in if let screen { await poll(screen) } }  // made strong
            await Simulation.current?.settle()
        }
        expect(report, has: "- Screen may be held by the task at \(place("made strong")).")
    }

    @Test func whatTheSystemKeeps() async {
        var (timer, observer): (Timer?, Any?)
        let center = NotificationCenter.default
        await expectHolders("a `Timer`, through the closure at \(place("timer"))") { screen in
            timer = blocking { Timer.scheduledTimer(withTimeInterval: 1, repeats: true) { _ in _ = screen } }  // timer
        }
        timer?.invalidate()
        await expectHolders("a notification observer, through the closure at \(place("observer"))") { screen in
            observer = center.addObserver(forName: ping, object: nil, queue: nil) { _ in _ = screen }  // observer
        }
        observer.map(center.removeObserver)
        await expectHolders("a dispatch source, through the closure at \(place("source"))") { screen in
            screen.source = DispatchSource.makeTimerSource(queue: .main)
            screen.source?.setEventHandler { screen.count += 1 }  // source
            screen.source?.schedule(deadline: .now(), repeating: 1)
            screen.source?.resume()
        }
        await expectHolders("a block that has yet to run, through the closure at \(place("block"))") { screen in
            DispatchQueue.main.asyncAfter(deadline: .now() + 60) { screen.count += 1 }  // block
        }
    }

    @Test func cycles() async {
        await expectHolders("a cycle: Screen.onChange → the closure at \(place("stored")) → Screen") { screen in
            screen.onChange = { screen.count += 1 }  // stored
        }
        await expectHolders("a cycle: Screen.save → Command → the closure at \(place("command")) → Screen") { screen in
            screen.save = Command { await screen.tick() }  // command
        }
        await expectHolders("a cycle: Screen.child → Child.parent → Screen") { $0.child?.parent = $0 }
    }

    /// The runtime has no layout for a C block, and crashes if it is asked for one.
    @Test func cyclesThroughCBlocks() async {
        await expectHolders("a cycle: Screen.work → DispatchWorkItem → the closure at \(place("item")) → Screen") {
            screen in screen.work = DispatchWorkItem { screen.count += 1 }  // item
        }
        await expectHolders("a cycle: Screen.child → Child.block → the closure at \(place("C")) → Screen") { screen in
            screen.child?.block = { _ = screen }  // C
        }
    }

    @Test func cyclesThroughValues() async {
        await expectHolders("a cycle: Screen.anything → Screen") { $0.anything = [UInt(1): $0] }
        await expectHolders("a cycle: Screen.anything → Box.value → Screen") { $0.anything = Box(Route.forward(1, $0)) }
    }

    /// The box of `seen` records its type as `[Values.Element]`, and does not record what `Values` is.
    @Test func aCycleBesideAVariableOfAGenericType() async {
        func remember<Values: Sequence>(_ values: Values, in screen: Screen) {
            var seen = Array(values)
            screen.onChange = { (seen, screen.count) = ([], seen.count) }  // generic
        }
        await expectHolders("a cycle: Screen.onChange → the closure at \(place("generic")) → Screen") {
            remember([1], in: $0)
        }
    }

    @Test func aSingletonIsNamedAndLeftAlone() async {
        let shared = Analytics.shared
        let holder = "a global or static variable, through Analytics.handlers → the closure at \(place("handler"))"
        await expectHolders(holder) { screen in
            shared.token = numbers.sink { shared.heard += $0 }
            shared.handlers["tap"] = { screen.count += 1 }  // handler
            // An array keeps the bytes of what it has let go of.
            shared.screens = [Screen(), screen]
            shared.screens.removeLast()
        }
        numbers.send(1)
        #expect(shared.heard == 1)
    }

    @Test func eachOfSeveralHolders() async {
        let holders = ["the `sink` at \(place("first"))", "the task at \(place("second"))"]
        await expectHolders(holders[0], holders[1]) { screen in
            numbers.sink { screen.count = $0 }.store(in: &screen.tokens)  // first
            Task { await poll(screen) }  // second
        }
    }

    @Test func manyObjectsShareTheirLines() async {
        let report = await report { leaks in
            for _ in 0..<200 {
                let screen = leaks.track(Screen())
                numbers.sink { screen.count = $0 }.store(in: &screen.tokens)  // each
            }
        }
        expect(report, has: "(×200).\n- Screen is held by the `sink` at \(place("each")).\nCapture")
    }

    @Test func innocentWorkIsNotBlamed() async {
        let kept = Screen()
        let report = await report { startInnocentWork(for: $0.track(kept)) }
        #expect(report.hasPrefix("Still alive") && !report.contains("is held by"), "\(report)")
        withExtendedLifetime(kept) {}
    }

    /// The test holds the screen, and each value only has its address.
    @Test func whatKeepsNothingAliveIsNotBlamed() async {
        func capture<Value>(_ value: Value, before screen: Screen) -> () -> Void {
            unowned let owner = screen
            let (first, second, third) = (Box(1), Box(2), Box(3))
            return { _ = (value, owner, first, second, third) }
        }
        let values: [(Screen) -> Any] = [
            { Router(screen: $0) },
            { Box(Router(screen: $0)) },
            { Box(Route.back(Router(screen: $0))) },
            { [(title: "", id: ObjectIdentifier($0))] },
            { Set([AnyHashable(ObjectIdentifier($0))]) },
            { screen in { [router = Router(screen: screen)] in _ = router } as () -> Void },
            { capture("", before: $0) },
            { screen in
                let buffer = ManagedBuffer<Int, Screen>.create(minimumCapacity: 8) { _ in 0 }
                buffer.withUnsafeMutablePointerToElements {
                    $0.initialize(to: screen)
                    $0.deinitialize(count: 1)
                }
                return buffer
            },
        ]
        for (index, value) in values.enumerated() {
            let kept = Screen()
            let report = await report { $0.track(kept).anything = value(kept) }
            #expect(report.hasPrefix("Still alive") && !report.contains("is held by"), "\(index): \(report)")
            withExtendedLifetime(kept) {}
        }
    }

    @Test func pendingTeardownIsNoLeak() async throws {
        _ = Simulation.current?.startTrace(includingValues: true)
        let report = await report { leaks in
            let screen = leaks.track(Screen())
            _ = Just(screen).sink { _ in }
            Task { _ = (try await Task.sleep(for: .seconds(1)), screen) }
        }
        #expect(report == "Nothing leaked.")
    }
}

@MainActor
@Test func aLeakCheckOutsideASimulationNamesTimersAndCycles() {
    var timer: Timer?
    defer { timer?.invalidate() }
    let failure = Result {
        try withLeakCheck { leaks in
            let screen = leaks.track(Screen())
            screen.onChange = { screen.count += 1 }  // real cycle
            timer = Timer(timeInterval: 1_000, repeats: true) { _ in _ = screen }  // real timer
            timer.map { RunLoop.main.add($0, forMode: .default) }
        }
    }
    expect("\(failure)", has: "a cycle", place("real cycle"), "a `Timer`", place("real timer"))
}
#endif
