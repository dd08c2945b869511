import Runnel

/// Runs `body`, then checks that each object it tracked has been freed.
///
///     try withLeakCheck { leaks in
///         let model = leaks.track(SearchViewModel())
///         model.query = "dune"
///     }
///
/// - Throws: ``TestFailure`` naming each object that is still alive and where it was tracked, or whatever `body`
///   throws.
public func withLeakCheck(_ body: (_ leaks: LeakCheck) throws -> Void) throws {
    let leaks = LeakCheck()
    try body(leaks)
    try leaks.verify()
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
    try await body(leaks)
    _ = try await Wait(timeout: timeout, scheduler: .current).holds(isolation: isolation) { leaks.survivors.isEmpty }
    try leaks.verify()
}

/// The objects that must be freed by the end of a ``withLeakCheck(_:)``.
public struct LeakCheck: Sendable {
    private struct Entry {
        weak var object: AnyObject?
        let label: String
    }

    private let entries: Locked<[Entry]> = Locked([])

    fileprivate init() {}

    /// Adds `object` to the check, without retaining it, and returns it.
    @discardableResult
    public func track<Object: AnyObject>(_ object: Object, fileID: String = #fileID, line: Int = #line) -> Object {
        let entry = Entry(object: object, label: "\(type(of: object)), tracked at \(fileID):\(line)")
        entries.withLock { $0.append(entry) }
        return object
    }

    fileprivate var survivors: [String] {
        entries.withLock { $0 }.filter { $0.object != nil }.map(\.label)
    }

    fileprivate func verify() throws {
        let survivors = survivors
        guard survivors.isEmpty else {
            throw TestFailure(.leaked, "Still alive after the scope ended: \(survivors.joined(separator: "; ")).")
        }
    }
}
