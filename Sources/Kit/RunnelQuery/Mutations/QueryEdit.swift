import Runnel

/// An optimistic change to one key of some cache, as part of a mutation. ``QueryCache/makeEdit(_:_:)`` makes one.
@MainActor
public struct QueryEdit {
    /// Shows the change.
    let add: (MutationJob) -> Claim

    init(add: @escaping (MutationJob) -> Claim) {
        self.add = add
    }

    init<Key, Value>(_ change: Change<Value>, to key: Key, in table: EntryTable<Key, Value>) {
        let cache = table.cache
        add = { job in withExtendedLifetime(cache) { table.entry(for: key).add(Edit(change, of: job)) } }
    }
}

/// A mutation's place in the queue of one entry or list.
struct Claim {
    /// The mutation whose turn it is there.
    let first: () -> MutationJob?
    /// Tells the entry that the mutation has been sent, or has failed and is kept.
    let wake: () -> Void
    let end: (MutationJob.Ending, _ at: Tick) -> Void
}

/// All that a mutation does.
@MainActor
struct MutationPlan<Output> {
    var edits: [QueryEdit]
    var retry: QueryRetry
    var keepsFailure: Bool = false
    /// Gives a cache the result as its key's new value.
    var confirm: (MutationJob, Output) -> Void = { _, _ in }
    /// The result, if a push or a page has brought it before the reply.
    var echo: () -> Output? = { nil }
    var request: (MutationJob) -> Request<Output>

    /// Shows the edits and lets `job` go.
    func begin(_ job: MutationJob, undoWindow: Duration? = nil, onSuccess: @escaping (Output) -> Void = { _ in }) {
        for edit in edits { job.add(edit.add(job)) }
        let success = { [confirm] (output: Output) -> MutationJob.Success in
            {
                confirm(job, output)
                onSuccess(output)
            }
        }
        let sending = MutationJob.Sending(
            retry: retry, keepsFailure: keepsFailure, request: { [request] in request(job).map { success($0) } },
            echo: { [echo] in echo().map(success) })
        job.begin(sending, undoWindow: undoWindow)
    }
}
