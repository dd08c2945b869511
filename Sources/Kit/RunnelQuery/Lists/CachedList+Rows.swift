import Runnel

// Which rows a list has. An ordered list has every matching row that sorts between its outermost rows, and no row
// beyond them.
extension CachedList {
    /// Adds, moves or removes a row to agree with its entry. Unless it `isExpected`, a row is added only if it has
    /// changed since its page was asked for, since that page may have left it out on purpose.
    func follow(_ entry: Entry, isExpected: Bool = false) {
        let (member, revision) = (rows.member(for: entry), rows.output.revision)
        if let member, case .some(.none) = entry.before { member.group?.markUnsaved() }
        if table.order != nil {
            place(entry, member, isExpected)
        } else if let member {
            if entry.absence != nil, entry.edits.isEmpty { rows.remove(member) } else { rows.show(member) }
        }
        if rows.output.revision != revision { markDirty() }
    }

    /// Adds the rows that belong in a new page but may be missing from it: those that have pending edits, or have
    /// changed since the page was asked for.
    func followCandidates(_ log: RowLog<Row.ID, Row>?) {
        guard table.order != nil else { return }
        let candidates = table.rows.edited.merging(log?.entries ?? [:]) { first, _ in first }
        for (_, entry) in candidates.sorted(by: { $0.key < $1.key }) { follow(entry.current) }
        if isBlank { log?.entries.values.forEach(reloadIfBlank) }
    }

    /// Gives a segment its rows, which run towards `end`. Rows from a file come with their ranks.
    func admit(_ arrivals: [(entry: Entry, rank: Double?)], to segment: Segment, at end: PagedEnd) {
        var shown: [Member<Row.ID, Row>] = []
        for (entry, savedRank) in arrivals where !edits.removes(entry.key, after: segment.tick) {
            if let member = rows.member(for: entry) {
                guard savedRank == nil, ListEdits<Row.ID>.isPinned(member.rank) else {
                    moveToOwnSegment(member)
                    continue
                }
                rows.remove(member)
            }
            let belongs = table.order == nil || entry.shown.map { contains($0) && isLoaded($0) } == true
            guard (belongs && entry.absence == nil) || !entry.edits.isEmpty else {
                noteStray(entry)
                continue
            }
            let home = entry.confirmed.map { isWithin(segment, $0) ? segment : self.segment(for: $0) } ?? segment
            let member = rows.add(entry, rank: savedRank ?? nextRank(at: end), to: home)
            if belongs { shown.append(member) }
        }
        rows.show(shown)
    }

    func nextRank(at end: PagedEnd) -> Double {
        header?.ranks[end] += end == .next ? 1 : -1
        return header?.ranks[end] ?? 0
    }

    func contains(_ row: Row) -> Bool {
        table.contains?(key, row) ?? true
    }

    /// Whether the row sorts among the segments in memory.
    func isLoaded(_ row: Row) -> Bool {
        PagedEnd.allCases.allSatisfy { end in
            guard let boundary = edge(end)?.ends[end] else { return false }
            return !boundary.isOpen || boundary.row.map { !isBeyond(row, $0, at: end) } == true
        }
    }

    func isBeyond(_ row: Row, _ bound: Row, at end: PagedEnd) -> Bool {
        guard let order = table.order else { return false }
        let (first, second) = end == .next ? (bound, row) : (row, bound)
        // With an order such as `<=`, a page's last row would lie beyond itself.
        return order(first, second) && !order(second, first)
    }

    /// Remembers a row that belongs among segments which are only in the file, so that it joins them when they load.
    func noteStray(_ entry: Entry) {
        guard table.file != nil, table.order != nil, let row = entry.confirmed, contains(row), !isLoaded(row),
            let extent = header?.extent, header?.strays.contains(entry.key) == false,
            PagedEnd.allCases.allSatisfy({ end in extent[end].map { !isBeyond(row, $0, at: end) } ?? true }),
            segments.isEmpty || PagedEnd.allCases.contains(where: { edge($0)?.ends[$0].neighbour != nil })
        else { return }
        header?.strays.append(entry.key)
        saving.isUnsaved = true
        markDirty()
    }

    private func place(_ entry: Entry, _ member: Member<Row.ID, Row>?, _ isExpected: Bool) {
        // Whether the server's word on where it belongs has changed.
        let hasMoved = entry.before.map { old in
            guard let old, let new = entry.confirmed else { return true }
            return !rows.isTie(old, new) || (member == nil && !contains(old))
        }
        if hasMoved == true {
            noteStray(entry)
            reloadIfBlank(for: entry)
        }
        if let member { moveToOwnSegment(member) }
        guard let row = entry.shown, contains(row), member?.row.map({ rows.isTie($0, row) }) == true || isLoaded(row)
        else {
            if let member { entry.edits.isEmpty ? rows.remove(member) : rows.hide(member) }
            return
        }
        if let member {
            if hasMoved == false, let row = entry.confirmed { renewBounds(of: member.group, with: row) }
            return rows.show(member)
        }
        let index = segmentIndex(for: entry.confirmed ?? row)
        let home = segments[index]
        // A row that ties may belong to a later segment, which may have been asked for earlier.
        let tied = segments[(index + 1)...].lazy.prefix { self.isWithin($0, row) }
        let isNews = entry.changedAt > home.tick || tied.contains { entry.changedAt > $0.tick }
        guard isExpected || !entry.edits.isEmpty || isNews,
            !edits.removes(entry.key, after: entry.changedAt)
        else { return }
        rows.show(rows.add(entry, rank: nextRank(at: .next), to: home))
    }

    /// Nothing says on which side of an empty page a new row lies.
    private func reloadIfBlank(for entry: Entry) {
        if isBlank, entry.confirmed.map(contains) == true { invalidate(asOf: QueryClock.tick()) }
    }

    /// Keeps a member in the segment where the server has its row, whatever an edit shows.
    private func moveToOwnSegment(_ member: Member<Row.ID, Row>) {
        guard let row = member.entry.confirmed ?? member.entry.shown, let old = member.group as? Segment,
            !isWithin(old, row)
        else { return }
        rows.move(member, to: segment(for: row))
    }

    /// A boundary's row is only a position, and need not keep an old value alive.
    private func renewBounds(of group: MemberGroup<Row.ID, Row>?, with row: Row) {
        guard let segment = group as? Segment else { return }
        for end in PagedEnd.allCases {
            guard let bound = segment.ends[end].row, bound.id == row.id, rows.isTie(bound, row) else { continue }
            replace(&segment.ends[end].row, with: row)
            if header?.extent[end]?.id == row.id { setExtent(row, at: end) }
        }
    }

    private func isWithin(_ segment: Segment, _ row: Row) -> Bool {
        PagedEnd.allCases.allSatisfy { end in segment.ends[end].row.map { !isBeyond(row, $0, at: end) } ?? true }
    }

    private func segment(for row: Row) -> Segment {
        segments[segmentIndex(for: row)]
    }

    /// That of the first segment that the row is not beyond, or else the last.
    private func segmentIndex(for row: Row) -> Int {
        var (low, high) = (0, segments.count - 1)
        while low < high {
            let middle = (low + high) / 2
            let isLater = segments[middle].ends.next.row.map { isBeyond(row, $0, at: .next) } ?? true
            if isLater { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
