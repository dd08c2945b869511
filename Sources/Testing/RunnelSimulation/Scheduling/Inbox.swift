#if os(Linux)
import Runnel
import Synchronization

/// How any thread hands the model something to do. It is the only part of a simulation that needs no baton.
final class Inbox: Sendable {
    typealias Errand = (Simulator) -> Void

    /// It is `nil` once the simulation is over.
    private let errands: Locked<[Errand]?> = Locked([])
    private let hasErrands: Atomic<Bool> = Atomic(false)

    var isEmpty: Bool { errands.withLock { $0?.isEmpty ?? true } }

    /// Returns `false` if the simulation is over.
    @discardableResult
    func post(_ errand: @escaping Errand) -> Bool {
        errands.withLock {
            $0?.append(errand)
            hasErrands.store(true, ordering: .relaxed)
            return $0 != nil
        }
    }

    func takeAll() -> [Errand]? {
        guard hasErrands.load(ordering: .relaxed) else { return nil }
        return errands.withLock { errands in
            hasErrands.store(false, ordering: .relaxed)
            defer { errands?.removeAll() }
            return errands
        }
    }

    /// Returns `false`, and stays open, if something has been posted.
    func close() -> Bool {
        errands.withLock {
            if $0?.isEmpty == true { $0 = nil }
            return $0 == nil
        }
    }
}
#endif
