import Foundation
import Runnel

/// A saved call that waits for its mutator to be made. It is in its keys' queues already, so later mutations wait
/// behind it.
@MainActor
struct UnclaimedCall<Key: Hashable, Value> {
    let job: MutationJob
    let keys: [Key]
    let input: Data
    let edits: [(entry: Entry<Key, Value>, edit: Edit<Value>)]

    func show(_ change: Change<Value>) {
        for (entry, edit) in edits { entry.current.reveal(edit, as: change) }
    }
}

/// The mutators of one cache, and the saved calls that wait for them.
@MainActor
final class Mutators<Key: Hashable, Value> {
    typealias Resume = (UnclaimedCall<Key, Value>) throws -> Void

    private var resumers: [String: Resume] = [:]
    private var unclaimed: [UnclaimedCall<Key, Value>] = []

    func define(_ name: String, resume: @escaping Resume) {
        resumers[name] = resume
        for call in exchange(&unclaimed, with: []) { add(call) }
    }

    func add(_ call: UnclaimedCall<Key, Value>) {
        guard call.job.ending == nil, let record = call.job.record else { return }
        guard let resume = resumers[record.mutator] else { return unclaimed.append(call) }
        do {
            try resume(call)
            if call.job.failure is NoSuchMutator { call.job.retry() }
        } catch {
            call.job.keep(error)
            record.report(error)
        }
    }

    /// The calls stay saved, and go on if their mutators are made later.
    func reportUnclaimed() {
        for call in unclaimed where call.job.ending == nil && call.job.failure == nil {
            let error = NoSuchMutator(name: call.job.record?.mutator ?? "")
            call.job.keep(error)
            call.job.record?.report(error)
        }
    }

    func removeAll() {
        Transaction.drop((exchange(&resumers, with: [:]), exchange(&unclaimed, with: [])))
    }
}

private struct NoSuchMutator: LocalizedError {
    let name: String

    var errorDescription: String? { "An unsent change is for the mutator \"\(name)\", which the app has not made." }
}
