import Foundation
import Synchronization

/// What keeps a virtual timeline's time and runs its work. Times are nanoseconds since the timeline began.
package protocol TimelineDriver: AnyObject, Sendable {
    var elapsedNanoseconds: Int64 { get }

    /// Queues `action`, and returns a closure that takes it off the queue.
    func enqueue(atNanoseconds time: Int64, every period: Int64?, _ action: @escaping () -> Void) -> () -> Void
}

/// The hook behind `withVirtualTime`. While a timeline is current, the queue and run-loop schedulers read their time
/// from it and hand it their work.
///
/// An operator keeps the timeline that was current when it was subscribed to, and enters it around each scheduler call
/// and inner subscription. So it does not matter which thread or task a value comes from.
@usableFromInline
package struct Timeline: Sendable {
    /// A class, so that an optional timeline adds one word to an operator.
    private final class Storage: Sendable {
        let driver: any TimelineDriver
        let startDate: Date
        let startUptime: DispatchQueue.SchedulerTimeType = .init(.now())

        init(driver: any TimelineDriver, startDate: Date) {
            self.driver = driver
            self.startDate = startDate
        }
    }

    /// Spares a program that never makes a timeline the task-local lookup.
    private static let isInUse: Atomic<Bool> = Atomic(false)
    private static let local: TaskLocal<Timeline?> = TaskLocal(wrappedValue: nil)

    private let storage: Storage

    /// The timeline that the caller is on, or nil on real time.
    @usableFromInline
    package static var current: Timeline? { isInUse.load(ordering: .relaxed) ? local.get() : nil }

    package var driver: any TimelineDriver { storage.driver }

    package init(driver: any TimelineDriver, startDate: Date) {
        storage = Storage(driver: driver, startDate: startDate)
        Self.isInUse.store(true, ordering: .relaxed)
    }

    /// Runs `body` with this timeline current.
    @usableFromInline
    package func enter<R>(_ body: () -> R) -> R {
        Self.enter(self, body)
    }

    /// Runs `body`, and the tasks that it starts, with this timeline current.
    package func enter<R>(isolation: isolated (any Actor)?, _ body: () async throws -> R) async rethrows -> R {
        try await Self.local.withValue(self, operation: body, isolation: isolation)
    }

    /// Runs `body` on `timeline`, or on real time if that is nil.
    @usableFromInline
    package static func enter<R>(_ timeline: Timeline?, _ body: () throws -> R) rethrows -> R {
        current?.storage === timeline?.storage ? try body() : try local.withValue(timeline, operation: body)
    }
}

extension Timeline? {
    /// Runs `body` on this timeline, or on real time if there is none, whichever the caller is on.
    @inlinable
    package func enter<R>(_ body: () -> R) -> R {
        self == nil && Timeline.current == nil ? body() : Timeline.enter(self, body)
    }
}

// MARK: - What the schedulers ask of it

extension Timeline {
    var uptime: DispatchQueue.SchedulerTimeType {
        storage.startUptime.advanced(by: .init(nanoseconds: driver.elapsedNanoseconds))
    }

    var date: Date { storage.startDate + Double(driver.elapsedNanoseconds) / 1e9 }

    func offset(of time: DispatchQueue.SchedulerTimeType) -> Int64 {
        storage.startUptime.distance(to: time).nanoseconds
    }

    /// A `Date` is good to about 0.1 µs. Rounding to the microsecond puts "half a second from now" exactly there.
    func offset(of date: Date) -> Int64 {
        Int64(saturating: date.timeIntervalSince(storage.startDate) * 1e6).saturatingProduct(1_000)
    }

    /// Queues `action` for `time`, or for now if that has passed.
    func schedule(at time: Int64 = 0, _ action: @escaping () -> Void) {
        _ = driver.enqueue(atNanoseconds: time, every: nil) { enter(action) }
    }

    func schedule(at time: Int64, every period: Int64, _ action: @escaping () -> Void) -> AnyCancellable {
        AnyCancellable(driver.enqueue(atNanoseconds: time, every: period) { enter(action) })
    }

    func schedule(at date: Date, every period: TimeInterval, _ action: @escaping () -> Void) -> AnyCancellable {
        schedule(at: offset(of: date), every: Int64(saturating: period * 1e9), action)
    }
}
