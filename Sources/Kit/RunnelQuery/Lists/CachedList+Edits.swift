import Runnel

/// The insertions and removals that have been made by hand in a list, kept for as long as a reply could undo them.
@MainActor
struct ListEdits<ID: Hashable> {
    final class Placement {
        let id: ID
        let position: Int
        /// The mutation that makes it, until that has succeeded.
        var job: MutationJob?
        /// A page that was asked for after this tick is shown without the placement.
        var until: Tick

        init(_ id: ID, at position: Int, job: MutationJob?, until: Tick) {
            self.id = id
            self.position = position
            self.job = job
            self.until = until
        }
    }

    /// Added to the rank of a row that is inserted at an end, so that the row stays outside the pages that are still to
    /// come.
    static var pin: Double { 1e15 }

    var placements: [Placement] = []
    var removals: [ID: Tick] = [:]
    /// The index of the first placement that this transaction has put ahead of others.
    var firstMisplaced: Int?

    var isIdle: Bool { firstJob == nil }
    var firstJob: MutationJob? { placements.first { $0.job != nil }?.job }

    static func isPinned(_ rank: Double) -> Bool {
        abs(rank) > pin / 4
    }

    func removes(_ id: ID, after tick: Tick) -> Bool {
        !removals.isEmpty && removals[id] ?? 0 > tick
    }

    /// A saved call goes before newer mutations, as it does at its keys. Otherwise each could wait for the other.
    func index(for placement: Placement) -> Int {
        guard let job = placement.job else { return placements.count }
        let ahead = placements.lastIndex { $0.job.map { $0.id <= job.id || $0.isSending } ?? false }
        return placements[(ahead.map { $0 + 1 } ?? 0)...].firstIndex { $0.job != nil } ?? placements.count
    }

    mutating func settle(isLoading: Bool) {
        firstJob?.markDirty()
        guard !isLoading, !placements.isEmpty || !removals.isEmpty else { return }
        placements.removeFirst(placements.prefix { $0.job == nil }.count)
        removals = [:]
    }
}

extension CachedList {
    /// Puts a row at a position, unless the list has its own order.
    func insert(_ id: Row.ID, near position: Int) {
        edits.removals[id] = nil
        _ = add(ListEdits.Placement(id, at: position, job: nil, until: QueryClock.tick()))
    }

    /// Does the same for a mutation, whose failure takes the row out again.
    func insert(_ id: Row.ID, near position: Int, for job: MutationJob) -> Claim {
        guard table.order == nil else { return Claim(first: { job }, wake: {}, end: { _, _ in }) }
        let (placement, cache) = (add(ListEdits.Placement(id, at: position, job: job, until: .max)), table.cache)
        return Claim(
            first: { [self] in edits.firstJob }, wake: {},
            end: { [self] ending, tick in withExtendedLifetime(cache) { end(placement, ending, at: tick) } })
    }

    func remove(where shouldBeRemoved: @escaping (Row) -> Bool) {
        removeFromComingPages(where: shouldBeRemoved)
        let (tick, doomed) = (QueryClock.tick(), rows.visible.filter { $0.row.map(shouldBeRemoved) == true })
        for member in doomed.reversed() where member.group != nil {
            edits.removals[member.entry.key] = tick
            rows.remove(member)
        }
        markDirty()
    }

    func replayPlacements(after tick: Tick) {
        for placement in edits.placements where placement.until > tick && !edits.removes(placement.id, after: tick) {
            apply(placement)
        }
    }

    /// Places rows again if saved calls have gone ahead of them. Doing so for each call would take quadratic time.
    func reorderPlacements() {
        guard let start = edits.firstMisplaced.take() else { return }
        var lifted: [ListEdits<Row.ID>.Placement] = []
        for placement in edits.placements[start...] where placement.job != nil {
            guard let member = table.rows.entries[placement.id].flatMap(rows.member), member.isProvisional else {
                continue
            }
            rows.remove(member)
            lifted.append(placement)
        }
        lifted.forEach(apply)
    }

    private func add(_ placement: ListEdits<Row.ID>.Placement) -> ListEdits<Row.ID>.Placement {
        guard table.order == nil else { return placement }
        let index = edits.index(for: placement)
        edits.placements.insert(placement, at: index)
        if index < edits.placements.count - 1 { edits.firstMisplaced = min(index, edits.firstMisplaced ?? index) }
        apply(placement)
        markDirty()
        return placement
    }

    private func apply(_ placement: ListEdits<Row.ID>.Placement) {
        guard let first = segments.first, let last = segments.last else { return }
        let entry = table.rows.entry(for: placement.id)
        guard rows.member(for: entry) == nil else { return }
        let (index, pin) = (min(max(placement.position, 0), rows.visible.count), ListEdits<Row.ID>.pin)
        let member: Member<Row.ID, Row>
        if placement.position <= 0 {
            member = rows.add(entry, rank: nextRank(at: .previous) - pin, to: first)
        } else if index == rows.visible.count {
            member = rows.add(entry, rank: nextRank(at: .next) + pin, to: last)
        } else {
            let (before, after) = (rows.visible[index - 1], rows.visible[index])
            member = rows.add(entry, rank: (before.rank + after.rank) / 2, to: before.group ?? first)
        }
        member.isProvisional = placement.job != nil
        rows.show(member, at: index)
    }

    private func end(_ placement: ListEdits<Row.ID>.Placement, _ ending: MutationJob.Ending, at tick: Tick) {
        guard let job = placement.job.take() else { return }
        placement.until = ending.isSuccess ? tick : Moment.doubtful
        if let member = table.rows.entries[placement.id].flatMap(rows.member),
            exchange(&member.isProvisional, with: false)
        {
            if ending.isSuccess { member.group?.markUnsaved() } else { rows.remove(member) }
        }
        if job.sentAt != nil { outdate(asOf: tick, isByMutation: true) }
        markDirty()
    }
}
