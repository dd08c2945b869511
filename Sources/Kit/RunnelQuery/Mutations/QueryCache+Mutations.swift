import Runnel

extension QueryCache {
    /// Shows an edit at once, in every query and list that has `key`, and sends `work`.
    ///
    ///     issues.mutate(7, optimistic: { $0.stars += 1 }) { try await api.star(7) }
    ///
    /// A failure takes back this edit and no other. For work that does not return the new value, use
    /// ``QueryClient/mutate(_:undoWindow:retry:work:)``.
    ///
    /// - Parameters:
    ///   - key: What is changed.
    ///   - optimistic: What the work is expected to do. It is replayed over each new value, so it must do nothing else.
    ///   - others: Edits to other keys or caches, which appear and roll back in the same step.
    ///   - undoWindow: How long the work is held, so that ``Mutation/undo()`` can stop it.
    ///   - retry: Whether the work is sent again after a failure. That is safe only if doing it twice does no harm.
    ///   - work: Makes the change on the server, and returns the key's new value.
    @discardableResult
    public func mutate(
        _ key: Key,
        optimistic: @escaping @MainActor (inout Value) -> Void,
        alongside others: [QueryEdit] = [],
        undoWindow: Duration? = nil,
        retry: QueryRetry = .never,
        work: @escaping @MainActor () async throws -> Value
    ) -> Mutation<Value> {
        mutate(key, optimistic, others, undoWindow, retry) { _, job in job.task(work) }
    }

    /// Mutates a key that may be temporary. `work` is given the key that the server knows by the time it is sent.
    @discardableResult
    public func mutate(
        _ key: Key,
        optimistic: @escaping @MainActor (inout Value) -> Void,
        alongside others: [QueryEdit] = [],
        undoWindow: Duration? = nil,
        retry: QueryRetry = .never,
        work: @escaping @MainActor (Key) async throws -> Value
    ) -> Mutation<Value> {
        mutate(key, optimistic, others, undoWindow, retry) { key, job in job.task { try await work(key) } }
    }

    /// Mutates a key with work that is a publisher, whose first value is the key's new value.
    @discardableResult
    public func mutate<Work: Publisher>(
        _ key: Key,
        optimistic: @escaping @MainActor (inout Value) -> Void,
        alongside others: [QueryEdit] = [],
        undoWindow: Duration? = nil,
        retry: QueryRetry = .never,
        work: @escaping @MainActor (Key) -> Work
    ) -> Mutation<Value> where Work.Output == Value {
        mutate(key, optimistic, others, undoWindow, retry) { key, _ in .publisher(work(key)) }
    }

    /// Takes the values of `keys` out of every query and list at once, and sends `work`. A failure puts them back.
    ///
    /// `work` is given the keys that the server knows. The other parameters are those of `mutate`.
    @discardableResult
    public func delete(
        _ keys: some Sequence<Key>,
        alongside others: [QueryEdit] = [],
        undoWindow: Duration? = nil,
        retry: QueryRetry = .never,
        work: @escaping @MainActor ([Key]) async throws -> Void
    ) -> Mutation<Void> {
        let keys = Array(keys)
        let deletions = keys.map { QueryEdit(.delete, to: $0, in: table) }
        return client.mutate(deletions + others, undoWindow: undoWindow, retry: retry) {
            try await work(keys.map(self.table.resolve))
        }
    }

    /// An edit of `key`, for a mutation that changes several. It does nothing until a mutation is given it.
    public func makeEdit(_ key: Key, _ update: @escaping @MainActor (inout Value) -> Void) -> QueryEdit {
        QueryEdit(.update(update), to: key, in: table)
    }

    /// The mutations of `key` that have not ended, oldest first. Observation tracks it, and the client announces it.
    public func pendingMutations(for key: Key) -> [PendingMutation] {
        client.trackOutbox()
        var seen: Set<Int64> = []
        return table.entries[key]?.edits.all.filter { seen.insert($0.job.id).inserted }.map { PendingMutation($0.job) }
            ?? []
    }

    private func mutate(
        _ key: Key, _ optimistic: @escaping @MainActor (inout Value) -> Void, _ others: [QueryEdit],
        _ undoWindow: Duration?, _ retry: QueryRetry, request: @escaping (Key, MutationJob) -> Request<Value>
    ) -> Mutation<Value> {
        var plan = table.updating(key, retry, request: request)
        plan.edits = [makeEdit(key, optimistic)] + others
        return Mutation(plan, undoWindow: undoWindow, client: client)
    }
}

extension QueryCache where Value: Identifiable, Value.ID == Key {
    /// Shows `draft` under its id, which may be temporary, and sends `work`, which returns the row that the server made.
    ///
    ///     issues.create(draft, alongside: lists.insertions(of: draft.id)) { try await api.create(draft) }
    ///
    /// From then on either id names that row. Mutations of the temporary id wait for this one, and fail unsent if it
    /// fails. The other parameters are those of `mutate`.
    /// A draft that has been given before, as by a double tap, returns the first mutation unless that failed.
    @discardableResult
    public func create(
        _ draft: Value,
        alongside others: [QueryEdit] = [],
        undoWindow: Duration? = nil,
        retry: QueryRetry = .never,
        work: @escaping @MainActor () async throws -> Value
    ) -> Mutation<Value> {
        table.createOnce(draft.id) {
            var plan = table.creating(draft.id, retry) { $0.task(work) }
            plan.edits = [QueryEdit(.create(draft), to: draft.id, in: table)] + others
            return Mutation(plan, undoWindow: undoWindow, client: client)
        }
    }

    /// The id that the server gave the row whose temporary id was `id`, or else `id` itself. Ask inside the work of
    /// ``QueryClient/mutate(_:undoWindow:retry:work:)``, which is not sent until the row has been created.
    ///
    /// A mutator's work can ask too, of an id in its argument. For a creator's row, the answer outlasts a relaunch.
    public func serverID(of id: Key) -> Key {
        if let entry = table.entries[id], entry.key != id || entry.isKnown { return entry.key }
        return table.files.lazy.compactMap { $0.serverID(of: id) }.first ?? id
    }

    /// The id that a row first had here, which is its temporary one if it had one. It never changes, so a list that is
    /// keyed by it keeps the row's view and selection. A list that is keyed by `id`, as `PagedList` is, draws the row
    /// anew.
    public func stableID(of row: Value) -> Key {
        table.entries[row.id]?.temporaryKey ?? row.id
    }
}

// The plans leave out the edits, which a saved call has made already.
extension EntryTable {
    /// Work that returns the key's new value.
    func updating(_ key: Key, _ retry: QueryRetry, request: @escaping (Key, MutationJob) -> Request<Value>)
        -> MutationPlan<Value>
    {
        MutationPlan(
            edits: [], retry: retry, confirm: { [self] job, value in entries[key]?.succeed(job, with: value) },
            request: { [self] job in request(resolve(key), job) })
    }
}

extension EntryTable where Value: Identifiable, Value.ID == Key {
    /// Work that returns a new row, under the key that the server gave it.
    func creating(_ key: Key, _ retry: QueryRetry, request: @escaping (MutationJob) -> Request<Value>)
        -> MutationPlan<Value>
    {
        let draft = entry(for: key)
        let isNew = draft.confirmed == nil
        return MutationPlan(
            edits: [], retry: retry,
            confirm: { [self] job, row in
                let created = draft.successor ?? entry(for: row.id)
                created.adopt(draft.current)
                created.succeed(job, with: row)
            },
            echo: { isNew ? draft.current.confirmed : nil }, request: request)
    }

    func createOnce(_ key: Key, _ create: () -> Mutation<Value>) -> Mutation<Value> {
        Transaction.result {
            let entry = entry(for: key)
            let mutation = entry.creation ?? create()
            if !mutation.wasRefused { entry.creation = mutation }
            return mutation
        }
    }
}
