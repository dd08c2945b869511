import Runnel

#if os(Linux)
/// The subscriptions and tasks that began inside one leak check.
///
/// It gathers while the check's body runs, from any thread, and keeps none of them alive. Only a check that has failed
/// does more.
package final class LeakSuspects: Sendable {
    /// A task that was started in a simulation.
    package protocol SuspectTask {
        var place: SourcePlace { get }

        /// Where it is in memory, if it is still running.
        var address: UInt? { get }
    }

    private struct Subscriber {
        let name: String
        let place: SourcePlace
        let find: Diagnostics.Finder
    }

    /// The checks that the caller is in, outside a simulation.
    @TaskLocal private static var open: [LeakSuspects] = []

    private static let observeEngine: Void = Diagnostics.add { subject in
        guard case .subscriber(let name, _, let makeFinder?) = subject else { return nil }
        let checks = findSimulatedTime.current()?.leakSuspects ?? open
        guard !checks.isEmpty else { return nil }
        let subscriber = Subscriber(name: "`\(name)`", place: .current(), find: makeFinder())
        for check in checks { check.subscribers.withLock { $0.append(subscriber) } }
        return nil
    }

    private let simulation: (any SimulatedTime)? = findSimulatedTime.current()
    private let subscribers: Locked<[Subscriber]> = Locked([])
    private let tasks: Locked<[any SuspectTask]> = Locked([])

    init() {
        Self.observeEngine
    }

    // MARK: Gathering

    func gather(during body: () throws -> Void) rethrows {
        simulation?.leakSuspects.append(self)
        defer { simulation?.leakSuspects.removeAll { $0 === self } }
        try Self.$open.withValue(Self.open + [self], operation: body)
    }

    func gather(isolation: isolated (any Actor)?, during body: () async throws -> Void) async rethrows {
        simulation?.leakSuspects.append(self)
        defer { simulation?.leakSuspects.removeAll { $0 === self } }
        try await Self.$open.withValue(Self.open + [self], operation: body, isolation: isolation)
    }

    package func add(_ task: any SuspectTask) {
        tasks.withLock { $0.append(task) }
    }

    // MARK: Finding the holders

    /// The lines of the report.
    func holders(of survivors: [TrackedObject]) -> [String] {
        guard Heap.isReadable else { return ["No holder can be named under a sanitizer, or with another allocator."] }
        let search = { LeakReport(of: survivors, suspects: self.running).lines }
        let lines = simulation?.standingStill(search) ?? search()
        guard lines.isEmpty else { return lines + ["Capture it weakly, or end that work before the scope does."] }
        let hint = simulation == nil ? " A simulation can name a task or a pending block too." : ""
        return ["Nothing was found to hold it. Look at the test's own variables.\(hint)"]
    }

    private var running: [LeakReport.Suspect] {
        let (subscribers, tasks) = (subscribers.current, tasks.current)
        SourcePlace.lookUp(subscribers.map(\.place) + tasks.map(\.place))
        let usersPlaces = Set(subscribers.map(\.place)).filter(\.isUsersSubscription)
        return subscribers.compactMap { subscriber in
            subscriber.find().map {
                LeakReport.Suspect(
                    name: subscriber.name, place: subscriber.place, address: UInt(bitPattern: ObjectIdentifier($0)),
                    isRunnelsOwn: !usersPlaces.contains(subscriber.place))
            }
        }
            + tasks.compactMap { task in
                task.address.map { LeakReport.Suspect(name: "task", place: task.place, address: $0) }
            }
    }
}
#else
/// Only on Linux can a leak check tell what holds an object.
final class LeakSuspects: Sendable {
    func gather(during body: () throws -> Void) rethrows { try body() }
    func gather(isolation: isolated (any Actor)?, during body: () async throws -> Void) async rethrows {
        try await body()
    }
    func holders(of survivors: [TrackedObject]) -> [String] { [] }
}
#endif
