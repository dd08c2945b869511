import Runnel

extension KeyState {
    mutating func add(_ change: Change<Value>, for ticket: MutationTicket) {
        if entry.absence == .neverCreated {
            guard change.isCreation else {
                return actions.append(.share(.signal(ticket, .abort(entry.failure?.error ?? CancellationError()))))
            }
            (entry.absence, entry.failure) = (nil, nil)
        }
        entry.edits.append(Edit(change: change, ticket: ticket))
        entry.revise()
        callNextMutation()
    }

    /// Shows a change that the server has already, until the key is fetched again.
    mutating func amend(_ update: @escaping @MainActor (inout Value) -> Void) {
        entry.edits.append(Edit(change: .update(update), succeededAt: QueryClock.tick()))
        entry.revise()
        // With no reply on its way to undo them, they need not be kept and replayed.
        guard interest.fetch == nil, !entry.edits.contains(where: { $0.isPending }), let value = entry.shown else {
            return
        }
        (entry.confirmed, entry.edits) = (value, [])
    }

    mutating func markSent(_ mutation: Tick, at tick: Tick) {
        for index in indices(of: mutation) { entry.edits[index].sentAt = tick }
    }

    /// Ends a mutation whose reply is the key's new value.
    mutating func succeed(_ mutation: Tick, with value: Value, at end: Tick) {
        guard let sentAt = indices(of: mutation).first.flatMap({ entry.edits[$0].sentAt }) else { return }
        guard entry.confirmedAt.tick < sentAt else {
            // There has been a direct write since, which may be the newer of the two.
            for index in indices(of: mutation) { entry.edits[index].mayBeIncluded = true }
            return entry.revise()
        }
        entry.edits.removeAll { $0.ticket?.id == mutation }
        write(value, at: Moment(tick: sentAt, time: rules.client.clock.time))
        noteMutation(endingAt: end)
        callNextMutation()
    }

    /// Ends a mutation that says nothing of the key's new value.
    mutating func end(_ mutation: Tick, failure: (any Error)?, at end: Tick) {
        let edits = indices(of: mutation).map { entry.edits[$0] }
        guard let last = edits.last else { return }
        if last.sentAt != nil {
            // Even one that failed may have reached the server.
            invalidate(asOf: end)
            noteMutation(endingAt: end)
        }
        if let failure {
            entry.edits.removeAll { $0.ticket?.id == mutation }
            entry.revise()
            if entry.confirmed == nil, edits.contains(where: { $0.change.isCreation }) { failCreation(with: failure) }
        } else if case .delete = last.change {
            entry.edits.removeAll { $0.ticket?.id == mutation }
            write(nil, at: rules.client.clock.now())
        } else {
            for index in indices(of: mutation) {
                (entry.edits[index].ticket, entry.edits[index].succeededAt) = (nil, end)
            }
        }
        callNextMutation()
    }

    /// Takes over the edits, the lists and the observers of the temporary key that this one replaces.
    mutating func adopt(_ temporary: Entry<Value>, _ interest: Interest<Value>) {
        entry.edits = (entry.edits + temporary.edits).sorted { $0.ticket?.id ?? 0 < $1.ticket?.id ?? 0 }
        entry.listCount += temporary.listCount
        self.interest.adoptObservers(of: interest)
    }

    private func indices(of mutation: Tick) -> [Int] {
        entry.edits.indices.filter { entry.edits[$0].ticket?.id == mutation }
    }

    private mutating func noteMutation(endingAt end: Tick) {
        entry.mutatedAt = end
        actions.append(.share(.notice(.outdated(asOf: end))))
    }

    private mutating func failCreation(with error: any Error) {
        entry.absence = .neverCreated
        entry.failure = error is CancellationError ? nil : FetchFailure(error)
        actions += entry.edits.compactMap { $0.ticket }.map { .share(.signal($0, .abort(error))) }
    }

    private mutating func callNextMutation() {
        if let next = entry.nextMutation { actions.append(.share(.signal(next, .turn))) }
    }
}
