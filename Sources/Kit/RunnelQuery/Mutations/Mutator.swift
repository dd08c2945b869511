import Foundation
import Runnel

/// A named kind of mutation, whose calls are data and so can be saved.
///
///     let star = notes.mutator("star", optimistic: { (note: inout Note, by: Int) in note.stars += by }) { id, by in
///         try await api.star(id, by)
///     }
///     star(7, 1)
///
/// If its cache has a file, a call is kept there until it has ended. It shows at the next launch, and is sent once the
/// mutator of that name has been made again. A client sends such calls one at a time, in order, but calls of other keys
/// pass one that is in its undo window or behind a kept failure. One may be sent twice if the app is killed, so give
/// the server ``QueryClient/idempotencyKey``.
@MainActor
public struct Mutator<Target, Input, Output> {
    let call: (Target, Input) -> Mutation<Output>

    /// Shows the edit and sends the call.
    @discardableResult
    public func callAsFunction(_ target: Target, _ input: Input) -> Mutation<Output> {
        call(target, input)
    }

    /// Shows the new row or the deletion, and sends the call.
    @discardableResult
    public func callAsFunction(_ target: Target) -> Mutation<Output> where Input == Void {
        call(target, ())
    }
}

extension QueryCache {
    /// Makes a ``Mutator`` that edits one key. Make it at launch, beside the cache.
    ///
    /// - Parameters:
    ///   - name: What its calls are saved under. It must stay the same from one version of the app to the next.
    ///   - optimistic: What a call is expected to do. It is replayed over each new value, so it must do nothing else.
    ///   - undoWindow: How long a call is held, so that ``Mutation/undo()`` can stop it.
    ///   - retry: Which failures are tried again. Any failure while the client is offline is.
    ///   - keepsFailures: Whether a call that fails stays, with its edit, for the user to retry or discard. Later mutations
    ///     of its key wait behind it. Otherwise it is rolled back. Either way, ``QueryClient/mutationFailures`` hears.
    ///   - work: Makes the change on the server, and returns the key's new value.
    public func mutator<Input: Codable>(
        _ name: String,
        optimistic: @escaping @MainActor (inout Value, Input) -> Void,
        undoWindow: Duration? = nil,
        retry: QueryRetry = .whileUnreachable,
        keepingFailures keepsFailures: Bool = false,
        work: @escaping @MainActor (Key, Input) async throws -> Value
    ) -> Mutator<Key, Input, Value> {
        let change = { (input: Input) in Change<Value>.update { optimistic(&$0, input) } }
        let call = define(name, undoWindow, keepsFailures, change) { [table] keys, input in
            table.updating(keys[0], retry) { key, job in job.task { try await work(key, input) } }
        }
        return Mutator { call([$0], $1) }
    }

    /// Makes a ``Mutator`` that deletes keys, as `delete` does. The parameters are those of `mutator`.
    public func deleter(
        _ name: String,
        undoWindow: Duration? = nil,
        retry: QueryRetry = .whileUnreachable,
        keepingFailures keepsFailures: Bool = false,
        work: @escaping @MainActor ([Key]) async throws -> Void
    ) -> Mutator<[Key], Void, Void> {
        let change = { (_: NoKey) in Change<Value>.delete }
        let call = define(name, undoWindow, keepsFailures, change) { [table] keys, _ in
            MutationPlan(edits: [], retry: retry) { job in job.task { try await work(keys.map(table.resolve)) } }
        }
        return Mutator { keys, _ in call(keys, NoKey()) }
    }

    /// Registers a mutator, and returns how to call it. `plan` leaves out the change to the keys themselves.
    fileprivate func define<Input: Codable, Output>(
        _ name: String, _ undoWindow: Duration?, _ keepsFailures: Bool, _ change: @escaping (Input) -> Change<Value>,
        plan: @escaping ([Key], Input) -> MutationPlan<Output>
    ) -> ([Key], Input) -> Mutation<Output> {
        let coder = Coder<Input>()
        let makePlan = { (keys: [Key], input: Input) in
            var plan = plan(keys, input)
            plan.keepsFailure = keepsFailures
            return plan
        }
        Transaction.perform {
            table.mutators.define(name) { saved in
                let input = try coder.decode(saved.input)
                saved.show(change(input))
                makePlan(saved.keys, input).begin(saved.job)
            }
        }
        return { [self] keys, input in
            Transaction.result {
                var plan = makePlan(keys, input)
                plan.edits.insert(contentsOf: keys.map { QueryEdit(change(input), to: $0, in: table) }, at: 0)
                let record = table.record(name, keys: keys, input: Result { try coder.encode(input) })
                return Mutation(plan, undoWindow: undoWindow, client: client, record: record)
            }
        }
    }
}

extension QueryCache where Value: Identifiable & Codable, Value.ID == Key {
    /// Makes a ``Mutator`` that creates a row from a draft, as `create` does. The parameters are those of `mutator`.
    ///
    /// `others` gives the edits that go with a draft, such as its insertions in lists that do not follow their rows. It
    /// is asked again after a relaunch.
    public func creator(
        _ name: String,
        alongside others: @escaping @MainActor (Value) -> [QueryEdit] = { _ in [] },
        undoWindow: Duration? = nil,
        retry: QueryRetry = .whileUnreachable,
        keepingFailures keepsFailures: Bool = false,
        work: @escaping @MainActor (Value) async throws -> Value
    ) -> Mutator<Value, Void, Value> {
        let alongside = AlongsideEdits(edits: others)
        let call = define(name, undoWindow, keepsFailures, Change<Value>.create) {
            [table, weak alongside] keys, draft in
            var plan = table.creating(keys[0], retry) { job in job.task { try await work(draft) } }
            plan.edits = alongside?.edits(draft) ?? []
            plan.confirm = { [confirm = plan.confirm] job, row in
                confirm(job, row)
                // The argument of a later call may have the temporary id, and be sent after a relaunch.
                let isNeeded = table.rules.client.outbox.count > 1
                if row.id != draft.id { table.files.first?.setServerID(isNeeded ? row.id : nil, of: draft.id) }
            }
            return plan
        }
        return Mutator { [table] draft, _ in
            withExtendedLifetime(alongside) { table.createOnce(draft.id) { call([draft.id], draft) } }
        }
    }
}

/// A creator's `alongside` closure. The closure may hold lists, which hold the cache. To avoid a cycle, the mutator
/// owns this object and the cache refers to it weakly.
@MainActor
private final class AlongsideEdits<Value> {
    let edits: @MainActor (Value) -> [QueryEdit]

    init(edits: @escaping @MainActor (Value) -> [QueryEdit]) {
        self.edits = edits
    }
}
