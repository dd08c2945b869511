#if os(Linux)
import CRunnelSeam
import Foundation
import Runnel
import RunnelTesting
import Synchronization

/// What a simulation knows of one subscriber or operator, whose events it turns into warnings and a trace.
///
/// The subject's `Monitor` owns it, and it holds nothing of the subject. Its state is touched only in the model, so an
/// event on a real thread passes unseen.
final class SubjectRecord {
    private static let isOptimised: Bool = !_isDebugAssertConfiguration()

    private weak var run: SimulationRun?
    private let place: SourcePlace
    private let firstStep: Int
    /// The subscriber's row in a trace. It is `nil` for an operator, and once the subscriber has ended.
    private var lane: TraceLane?
    private let hasHeardAnything: Atomic<Bool> = Atomic(false)
    /// When a scheduler last delivered an event that had another behind it.
    private var timeOfFollowedDelivery: Span?
    /// The thread on which a `flatMap` is cancelling its children, under what in Combine is a lock.
    private weak var failingThread: SimulatedThread?

    private init(in run: SimulationRun) {
        self.run = run
        place = .ofCaller()
        firstStep = run.steps.count
    }

    /// The kit may free a sink without cancelling it, and the trace shows that as a cancel.
    deinit {
        guard let lane, let run else { return }
        run.ifCurrent { run.record(.cancel, in: lane) }
    }

    /// The engine's observer.
    @Sendable static func monitor(for subject: Diagnostics.Subject) -> Monitor? {
        guard seam_current() != nil, Observations.isWorthWatchingSubject else { return nil }
        return SimulatedThread.withCurrent { thread -> Monitor? in
            let run: SimulationRun = thread.owner
            if case .changeSubscriber = subject {
                return thread.isMain ? Monitor(wantsValue: { !Thread.isMainThread }, report: hearChange) : nil
            }
            let record = SubjectRecord(in: run)
            guard case .subscriber(let name, let input, _) = subject else { return Monitor(report: record.hear) }
            let lane = TraceLane(.subscription, "\(name) of \(input)", at: record.place)
            record.lane = lane
            run.observations.newestSubscriber = (ObjectIdentifier(record), record.place)
            run.record(.start, in: lane)
            return Monitor(wantsValue: record.wantsValue, report: record.hear)
        } ?? nil
    }

    private static func hearChange(_ event: Monitor.Event, effects: () -> Void) {
        if case .value = event {
            SimulatedThread.withCurrent { if !$0.isMain { $0.owner.warn(of: .changeOffMainActor, at: .current()) } }
        }
        effects()
    }

    /// After its first value, a subscriber's values matter only to a trace.
    private func wantsValue() -> Bool {
        !hasHeardAnything.load(ordering: .relaxed) || Observations.doesAnyWatchEverything
    }

    private func hear(_ event: Monitor.Event, effects: () -> Void) {
        guard let run else { return effects() }
        if case .unwantedConnection(let isTimer) = event { return disconnect(isTimer: isTimer, in: run, effects) }
        let tracing = run.ifCurrent { () -> (includesValues: Bool, cause: SimulationTrace.EventID?)? in
            check(event, in: run)
            return run.observations.trace.map { ($0.includesValues, run.observations.cause) }
        }
        guard let lane, let kind = event.kind else { return effects() }
        if kind != .value { run.ifCurrent { self.lane = nil } }
        guard let tracing else { return effects() }

        // Describing a value runs the user's code, which the model must not.
        let detail = event.detail(includingValues: tracing.includesValues)
        run.ifCurrent { run.observations.cause = run.record(kind, detail, in: lane) }
        effects()
        run.ifCurrent { run.observations.cause = tracing.cause }
    }

    // MARK: Warnings

    private func check(_ event: Monitor.Event, in run: SimulationRun) {
        switch event {
        case .value, .completion:
            hasHeardAnything.store(true, ordering: .relaxed)
            failingThread = nil
        case .cancel:
            hasHeardAnything.store(true, ordering: .relaxed)
            run.observations.cancelCount += 1
        case .tokenFreed:
            guard !hasHeardAnything.load(ordering: .relaxed), !Observations.hasPassedOverSubject,
                run.steps.count == firstStep, isFreedByItsMaker(in: run)
            else { return }
            run.warn(of: .droppedToken, at: place)
        case .scheduledDelivery(let isFollowed):
            let previous = exchange(&timeOfFollowedDelivery, with: isFollowed ? simulator.clock.now : nil)
            guard previous == simulator.clock.now, simulator.permit.borrower?.isInConcurrentBlock == true else {
                return
            }
            run.warn(of: .repair(.concurrentDelivery), at: place)
        case .failedSource:
            failingThread = simulator.permit.borrower
        case .call:
            if failingThread != nil, failingThread === simulator.permit.borrower {
                warn(of: .callFromChildCancel, in: run)
            }
        case .unwantedConnection:
            break
        case .repair(let repair):
            warn(of: repair, in: run)
        }
    }

    private func warn(of repair: Repair, in run: SimulationRun) {
        // If a scheduler made the subscription, none of the user's code was on the stack then. So the current stack is
        // added.
        let addresses = place.addresses + SourcePlace.current().addresses
        run.warn(of: .repair(repair), at: SourcePlace(addresses: addresses))
    }

    /// An upstream that has already completed hears no cancel, and loses nothing by staying connected.
    private func disconnect(isTimer: Bool, in run: SimulationRun, _ effects: () -> Void) {
        let before = run.ifCurrent { run.observations.cancelCount }
        effects()
        run.ifCurrent {
            if isTimer || run.observations.cancelCount != before { warn(of: .cancelWhileConnecting, in: run) }
        }
    }

    /// Whether the function that frees the token is the call that made it, or one of its callers. A token that goes with
    /// its owner, or that a later call replaces, was kept as it should be.
    private func isFreedByItsMaker(in run: SimulationRun) -> Bool {
        // The optimiser inlines an owner's `init` and `deinit` into their caller, and then the stack cannot tell.
        guard !Self.isOptimised else { return false }
        // A loop that replaces its token each time round frees it from the same stack that made it, and has dropped
        // nothing.
        if let newest = run.observations.newestSubscriber, newest.id != ObjectIdentifier(self), newest.place == place {
            return false
        }
        let isRuntime = { (address: UInt) in SourcePlace.image(holding: address) == SourcePlace.runtime }
        let frames = SourcePlace.ofCaller().addresses.drop { !isRuntime($0) }.drop(while: isRuntime)
        func isMaker(depth: Int) -> Bool {
            let callers = frames.dropFirst(depth + 1).prefix(2)
            return !callers.isEmpty && callers.allSatisfy(place.addresses.contains)
        }
        // A local set or array is freed by way of one more function.
        return isMaker(depth: 0) || isMaker(depth: 1) && frames.first.map(Self.isInDestroyer) == true
    }

    /// Whether `address` is in a function that the compiler made to destroy or release a value.
    private static func isInDestroyer(_ address: UInt) -> Bool {
        guard let name = seam_symbol_at(address).name else { return false }
        return ["WOh", "WOs", "WOhTm", "WOsTm"].contains(where: String(cString: name).prefix { $0 != "." }.hasSuffix)
    }
}

extension Monitor.Event {
    fileprivate var kind: TraceEvent.Kind? {
        switch self {
        case .value: .value
        case .completion(let failure): failure == nil ? .finish : .failure
        case .cancel: .cancel
        default: nil
        }
    }

    fileprivate func detail(includingValues: Bool) -> String? {
        switch self {
        case .value(let value): includingValues ? "\(value)" : nil
        case .completion(let error?): includingValues ? "\(error)" : "\(type(of: error))"
        default: nil
        }
    }
}

extension SimulatedThread {
    /// Whether the thread runs a block that its queue could have run beside the one before.
    fileprivate var isInConcurrentBlock: Bool {
        guard let queue = place.queues.last, !queue.keepsOrder else { return false }
        // A task or an operation is on such a queue too, but something else decides its order.
        return system_current_task() == nil && (OperationQueue.current?.maxConcurrentOperationCount ?? 0) != 1
    }
}
#endif
