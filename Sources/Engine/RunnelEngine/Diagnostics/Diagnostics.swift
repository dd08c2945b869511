import Synchronization

/// The hook behind leak reports, warnings and traces.
///
/// It is off until a tool adds an observer, and then stays on. While it is off, a call site costs one check of a flag
/// when something subscribes, and nothing for a value. While it is on, each observer is offered each ``Subject``, on the
/// thread that makes it, and may answer with a ``Monitor``.
@usableFromInline
package enum Diagnostics {
    package enum Subject {
        /// The end of a pipeline. `makeFinder` is `nil` where a task owns it.
        case subscriber(name: StaticString, input: Any.Type, makeFinder: (() -> Finder)?)
        /// One run of an operator that may take a ``Repair``.
        case repairer
        /// A subscriber to an `objectWillChange`.
        case changeSubscriber
    }

    /// Returns the object that holds a pipeline together, for as long as something else keeps it alive.
    package typealias Finder = () -> AnyObject?
    package typealias Observer = @Sendable (Subject) -> Monitor?

    private static let flag: Atomic<Bool> = Atomic(false)
    nonisolated(unsafe) private static let observers: Locked<[Observer]> = Locked([])
    nonisolated(unsafe) private static let nextTokenNumber: Locked<(@Sendable () -> UInt32)?> = Locked(nil)

    @usableFromInline package static var isOn: Bool { flag.load(ordering: .relaxed) }

    /// A monitor for an operator that is being subscribed to, if anyone is watching.
    @usableFromInline static var monitor: Monitor? { isOn ? monitor(for: .repairer) : nil }

    package static func add(_ observer: @escaping Observer) {
        observers.withLock { $0.append(observer) }
        flag.store(true, ordering: .relaxed)
    }

    /// Has each new `AnyCancellable` hash a number from `next`, unless that is 0, and not its address. A set of them then
    /// cancels in the same order in any process.
    package static func numberTokens(with next: @escaping @Sendable () -> UInt32) {
        nextTokenNumber.withLock { $0 = next }
    }

    @inline(never)
    static func numberForToken() -> UInt32 { nextTokenNumber.current?() ?? 0 }

    @inline(never)
    static func monitor(for subject: Subject) -> Monitor? {
        var first: Monitor?
        for observer in observers.current {
            let monitor = observer(subject)
            first = first ?? monitor
        }
        return first
    }
}

/// Hears what happens to one ``Diagnostics/Subject``, which holds it. Events come on the threads where they happen.
@usableFromInline
package final class Monitor {
    package enum Event {
        case value(Any)
        case completion(failure: (any Error)?)
        case cancel
        /// The token of a `sink` or an `assign` was freed, and is about to cancel.
        case tokenFreed
        /// A scheduler has begun an action that delivers one event. `isFollowed` says whether another is queued.
        case scheduledDelivery(isFollowed: Bool)
        /// The upstream of `flatMap` has failed. Its children are cancelled between this and its completion.
        case failedSource
        /// `flatMap` has been called by its subscriber, or by a child that has ended.
        case call
        /// Its effects end a connection whose subscribers all left while `autoconnect` was making it.
        case unwantedConnection(isTimer: Bool)
        case repair(Repair)
    }

    /// Reports an event. It must call `effects` exactly once, which delivers the event.
    let report: (Event, _ effects: () -> Void) -> Void

    /// Whether a value is worth reporting. One that is not costs only this call.
    let wantsValue: () -> Bool

    package init(
        wantsValue: @escaping () -> Bool = { true }, report: @escaping (Event, _ effects: () -> Void) -> Void
    ) {
        self.wantsValue = wantsValue
        self.report = report
    }

    @usableFromInline
    func note(_ repair: Repair, if isTaken: Bool = true) {
        if isTaken { report(.repair(repair)) {} }
    }

    @usableFromInline func noteFailedSource() { report(.failedSource) {} }
    @usableFromInline func noteCall() { report(.call) {} }
}

/// A fault of Apple's Combine that the engine has just spared an app. The tests' Differences/README.md lists them.
@usableFromInline
package enum Repair: Sendable {
    case crossedSends, immediateTimeout, nestedRequest, callFromBufferError, callFromChildCancel
    case cancelBeforeSubscription, cancelAfterCompletion, cancelBeforeRecovery, failedChild, sharedTimer
    case concurrentDelivery, excessValue, limitedReplaceEmpty, limitedCollect, limitedDrop, owedTuple, unusedValues
    case secondCancel, subscribeWhileConnecting, cancelWhileConnecting
    case overlappingValue, earlyCatchUp, deepAppend, lateAppend
}
