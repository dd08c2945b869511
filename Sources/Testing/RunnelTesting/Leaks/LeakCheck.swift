import Runnel

/// Runs `body`, then checks that each object it tracked has been freed.
///
///     try withLeakCheck { leaks in
///         let model = leaks.track(SearchViewModel())
///         model.query = "dune"
///     }
///
/// On Linux, the failure also names what holds each object, such as a `sink`, a timer or a cycle. It only reads memory
/// to find that, and cancels nothing.
///
/// - Throws: ``TestFailure`` naming each object that is still alive and where it was tracked, or whatever `body`
///   throws.
@_disfavoredOverload  // So that `async` code gets the form that waits, even if `body` awaits nothing.
public func withLeakCheck(_ body: (_ leaks: LeakCheck) throws -> Void) throws {
    let leaks = LeakCheck()
    try leaks.suspects.gather { try body(leaks) }
    let survivors = leaks.survivors
    guard !survivors.isEmpty else { return }
    throw TestFailure.leaked(survivors, holders: leaks.suspects.holders(of: survivors))
}

/// Runs an `async` `body`, then checks that each object it tracked is freed.
///
/// A cancelled task lets go of what it holds in its own time, so the objects have up to `timeout` of real time, or in
/// a simulation, of virtual time.
public func withLeakCheck(
    timeout: Duration = .seconds(2), isolation: isolated (any Actor)? = #isolation,
    _ body: (_ leaks: LeakCheck) async throws -> Void
) async throws {
    let leaks = LeakCheck()
    try await leaks.suspects.gather(isolation: isolation) { try await body(leaks) }
    _ = try await Wait(timeout: timeout, scheduler: .current).holds(isolation: isolation) { leaks.areAllFreed }
    let survivors = leaks.survivors
    guard !survivors.isEmpty else { return }
    throw TestFailure.leaked(survivors, holders: leaks.suspects.holders(of: survivors))
}

/// The objects that must be freed by the end of a ``withLeakCheck(_:)``.
public struct LeakCheck: Sendable {
    fileprivate let suspects: LeakSuspects = LeakSuspects()
    private let tracked: Locked<[TrackedObject]> = Locked([])

    fileprivate init() {}

    /// Adds `object` to the check, without retaining it, and returns it.
    @discardableResult
    public func track<Object: AnyObject>(_ object: Object, fileID: String = #fileID, line: Int = #line) -> Object {
        let entry = TrackedObject(object: object, name: "\(type(of: object))", place: "\(fileID):\(line)")
        tracked.withLock { $0.append(entry) }
        return object
    }

    /// A wait asks again and again, so this looks at each freed object only once.
    fileprivate var areAllFreed: Bool {
        // Reading the reference may run a `deinit`, which must not be under the lock.
        while let last = tracked.withLock({ $0.popLast() }) {
            guard last.object != nil else { continue }
            tracked.withLock { $0.append(last) }
            return false
        }
        return true
    }

    fileprivate var survivors: [TrackedObject] {
        tracked.current.filter { $0.object != nil }
    }
}

/// An object that a leak check watches. Any thread may read a weak reference.
struct TrackedObject: @unchecked Sendable {
    weak var object: AnyObject?
    let name: String
    let place: String
}

extension TestFailure {
    fileprivate static func leaked(_ survivors: [TrackedObject], holders: [String]) -> TestFailure {
        let all = survivors.map { "\($0.name), tracked at \($0.place)" }
        var counts = Dictionary(all.map { ($0, 1) }, uniquingKeysWith: +)
        let list = all.compactMap { entry in
            counts.removeValue(forKey: entry).map { $0 > 1 ? "\(entry) (×\($0))" : entry }
        }
        .joined(separator: "; ")
        return TestFailure(.leaked, (["Still alive after the scope ended: \(list)."] + holders).joined(separator: "\n"))
    }
}
