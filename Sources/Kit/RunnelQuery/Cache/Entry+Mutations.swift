import Runnel

extension Entry {
    /// Shows an edit, and returns the mutation's place in this entry's queue.
    func add(_ edit: Edit<Value>) -> Claim {
        let (job, cache) = (edit.job, table.cache)
        if absence == .neverCreated, edit.isCreation {
            absence = nil
            setFailure(nil)
        }
        if absence == .neverCreated {
            job.abort(because: failure?.error)
        } else {
            table.edited[id] = self
            let isLast = edits.add(edit)
            didLearn(edit)
            show(isLast ? edit.applied(to: shown) : edits.replay(over: confirmed), asOf: QueryClock.tick())
        }
        return Claim(
            first: { [self] in current.edits.first?.job },
            wake: { [self] in current.markDirty() },
            end: { [self] ending, tick in withExtendedLifetime(cache) { current.end(job, ending, at: tick) } })
    }

    /// Shows the edit of a saved call, whose mutator has now been made.
    func reveal(_ edit: Edit<Value>, as change: Change<Value>) {
        edit.change = change
        // The call may have reached the server before the app was killed. The server then repeats its old reply, which
        // may be older than a push, so the key must be fetched afterwards.
        if edit === edits.first, !edit.isCreation, isInvalid { isInDoubt = true }
        didLearn(edit)
        replayLater(asOf: QueryClock.tick())
    }

    /// Ends a mutation whose reply is the key's new value.
    func succeed(_ job: MutationJob, with reply: Value) {
        let removed = remove(job)
        guard let sentAt = job.sentAt, !removed.isEmpty else { return }
        let (end, isRewritten) = (QueryClock.tick(), confirmedAt.tick > sentAt)
        let pushed = held?.value ?? (isRewritten ? confirmed : nil)
        var (value, isSettled): (Value?, Bool) = (reply, !isInDoubt && !removed[0].mayBeOvertaken)
        if isRewritten || (removed[0].isRestored && isKnown), absence != nil || removed[0].isCreation {
            value = confirmed
            if !isRewritten, absence != nil { isSettled = false }
        } else if let rank = rank(reply) {
            if rank == .lower { value = pushed ?? confirmed }
        } else if let pushed, table.isEqual?(pushed, reply) != true {
            // If the reply is just what was expected, nothing had happened before it, and so the push is the later.
            if edits.isEmpty, shown.map({ table.isEqual?($0, reply) }) == true { value = pushed }
            isSettled = false
        }
        let moment = Moment(tick: max(sentAt, confirmedAt.tick), time: rules.client.clock.time)
        write(value, at: moment, mayDeferReplay: !removed[0].isCreation)
        noteMutation(endingAt: end, isInDoubt: !isSettled)
        if !isSettled { invalidate(asOf: end) }
    }

    /// Takes over the edits, the observers and the places in lists of the entry that had its temporary key.
    func adopt(_ draft: Entry) {
        guard draft !== self else { return }
        (draft.successor, temporaryKey, table.entries[draft.key]) = (self, draft.key, self)
        (table.edited[draft.id], table.edited[id]) = (nil, self)
        Transaction.drop(draft)
        rules.retention.remove(draft)
        table.setDoubtful(draft, false)
        creation = draft.creation.take()
        for edit in draft.edits.removeAll() {
            _ = edits.add(edit)
            didLearn(edit)
            edit.job.record?.save(edit.job)
        }
        for watch in exchange(&draft.watches, with: []) {
            watch.resource = self
            watches.append(watch)
        }
        callers += exchange(&draft.callers, with: [])
        for member in exchange(&draft.members, with: []) { member.follow(self) }
        draft.forget()
        show(edits.replay(over: confirmed), asOf: QueryClock.tick())
        revision = QueryClock.tick()
        markObservers()
    }

    func cancelMutations() {
        // Last first, so that no edit is replayed for nothing.
        for edit in edits.removeAll().reversed() {
            didEnd(edit)
            edit.job.cancel()
        }
    }

    /// Ends a mutation that says nothing of the key's new value.
    private func end(_ job: MutationJob, _ ending: MutationJob.Ending, at end: Tick) {
        let removed = remove(job)
        guard !removed.isEmpty else { return }
        let hadPush = held != nil
        if case .succeeded = ending {
            // The edit stays until the key is fetched again.
            let value = removed.reduce(confirmed) { $1.applied(to: $0) }
            if removed.last?.isDeletion == true {
                write(nil, at: rules.client.clock.now())
            } else if value != nil {
                confirm(value, at: confirmedAt, mayDeferReplay: true)
            }
        } else if let held, !edits.isUpdating {
            confirm(held.value, at: held.moment)
        } else {
            replayLater(asOf: end)
            if confirmed == nil, removed.contains(where: { $0.isCreation }) { failCreation(because: ending.error) }
        }
        changedAt = end
        guard job.sentAt != nil else { return }
        // Even one that failed may have reached the server.
        if absence != .deleted { invalidate(asOf: end) }
        noteMutation(endingAt: end, isInDoubt: hadPush && ending.isSuccess)
    }

    private func remove(_ job: MutationJob) -> [Edit<Value>] {
        let removed = edits.remove(job)
        removed.forEach(didEnd)
        return removed
    }

    private func didLearn(_ edit: Edit<Value>) {
        if case .create(let draft) = edit.change, let key = table.draftKey?(draft) { table.drafts[key] = self }
    }

    private func didEnd(_ edit: Edit<Value>) {
        if edits.isEmpty { table.edited[id] = nil }
        if case .create(let draft) = edit.change, let key = table.draftKey?(draft) { table.drafts[key] = nil }
        markDirty()
    }

    private func noteMutation(endingAt end: Tick, isInDoubt: Bool) {
        (mutatedAt, changedAt) = (end, end)
        if isInDoubt { self.isInDoubt = true }
        table.outdateLists(asOf: end, isByMutation: true)
    }

    private func failCreation(because error: (any Error)?) {
        absence = .neverCreated
        setFailure(error)
        replace(&creation, with: nil)
        for edit in edits.all { edit.job.abort(because: error) }
    }
}
