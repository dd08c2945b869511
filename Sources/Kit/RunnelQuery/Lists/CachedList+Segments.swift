import Foundation
import Runnel

// How a list's segments come and go.
extension CachedList {
    /// A segment with more than twice this is split into parts of this size.
    private static var segmentSize: Int { 64 }

    /// Whether an ordered list has had only empty pages, though there are more to load. It then cannot tell where a row
    /// belongs.
    var isBlank: Bool {
        table.order != nil && segments.count == 1
            && PagedEnd.allCases.contains { segments[0].ends[$0].isOpen && segments[0].ends[$0].row == nil }
    }

    func makeSegment(id: Int? = nil, tick: Tick) -> Segment {
        let id = id ?? header?.segmentCount ?? 0
        if id == header?.segmentCount { header?.segmentCount += 1 }
        return Segment(id: id, tick: tick) { [weak self] segment in
            self?.saving.segments.append(segment)
            self?.markDirty()
        }
    }

    /// Gives the rows' cache a page, and puts its segment at an end.
    @discardableResult
    func add(_ loaded: LoadedPage<Row, Cursor>, at time: AnyScheduler.Stride? = nil) -> Segment {
        let (page, end) = (loaded.page, loaded.end)
        let moment = Moment(tick: loaded.start, time: time ?? rules.client.clock.time)
        let entries = page.items.map { row in
            let entry = table.rows.entry(for: row.id, receiving: row)
            entry.offer(row, from: moment)
            return entry
        }
        // A first page with no rows says nothing of where it lies, so the next one takes its place.
        let blank = isBlank ? segments.popLast() : nil
        let (segment, inner) = (makeSegment(id: blank?.id, tick: loaded.start), edge(end))
        (segment.cursor, segment.pageCount) = (blank?.cursor ?? loaded.cursor, (blank?.pageCount ?? 0) + 1)
        for side in PagedEnd.allCases { segment.ends[side].cursor = page[side] }
        if let blank {
            if page.items.isEmpty { segment.ends[end.opposite].cursor = blank.ends[end.opposite].cursor }
            saving.segments.removeAll { $0 === blank }
            cancelExtension(at: end.opposite)
        }
        for side in PagedEnd.allCases {
            guard let order = table.order else { continue }
            let known = (side == end || page.items.isEmpty ? inner?.ends[end].row : nil).map { [$0] } ?? []
            let outermost = side == .next ? (page.items + known).max(by: order) : (page.items + known).min(by: order)
            let isOuter = side == end || inner == nil
            segment.ends[side].row = isOuter && segment.ends[side].cursor == nil ? nil : outermost
            if isOuter { setExtent(segment.ends[side].row, at: side) }
        }
        attach(segment, at: end)
        admit((end == .next ? entries : entries.reversed()).map { ($0, nil) }, to: segment, at: end)
        segment.markUnsaved()
        inner?.markUnsaved()
        return segment
    }

    func setExtent(_ row: Row?, at end: PagedEnd) {
        if let old = header?.extent[end] { Transaction.drop(old) }
        header?.extent[end] = row
    }

    func attach(_ segment: Segment, at end: PagedEnd) {
        edge(end)?.ends[end].neighbour = segment.id
        if let inner = edge(end) { segment.ends[end.opposite].neighbour = inner.id }
        segments.insert(segment, at: end == .next ? segments.count : 0)
    }

    /// Swaps in the pages of a reload, in one step.
    func replaceAll(with pages: [LoadedPage<Row, Cursor>], from moment: Moment, _ log: RowLog<Row.ID, Row>?) {
        guard let first = pages.first else { return }
        table.file?.remove(self)
        rows.rebuild {
            removeAllSegments()
            let growsBackwards = first.page.previous != nil && first.page.next == nil
            replace(
                &header,
                with: ListHeader(generation: UUID().uuidString, origin: first.cursor, growsBackwards: growsBackwards))
            for page in pages { add(page, at: moment.time) }
            replayPlacements(after: moment.tick)
            followCandidates(log)
        }
        confirmedAt = moment
        rules.retention.remove(self)
    }

    func removeAllSegments() {
        for segment in exchange(&segments, with: []).reversed() { drop(segment) }
        saving.segments = []
    }

    /// Drops the segments at `end` that the window has no room for, as far as they can be had again.
    func trimToWindow(at end: PagedEnd, sparing kept: Segment) -> Bool {
        guard let window = table.window, rows.visible.count > window else { return false }
        let firstPart = header?.segmentCount ?? .max
        splitAndSave()
        let inwards = end == .next ? Array(segments.reversed()) : segments
        var (count, remaining) = (0, rows.visible.count)
        for (index, segment) in inwards.dropLast().enumerated() where remaining > window {
            guard segment !== kept, segment.id < firstPart else { break }
            remaining -= segment.members.count { $0.row != nil }
            guard remaining >= window / 2 else { break }
            if table.file != nil || inwards[index + 1].ends[end].cursor != nil { count = index + 1 }
        }
        guard count > 0 else { return false }
        segments.removeSubrange(end == .next ? segments.count - count..<segments.count : 0..<count)
        let edge = inwards[count]
        if table.file == nil { edge.ends[end].neighbour = nil }
        if table.order != nil { handOver(from: inwards[..<count], to: edge, at: end) }
        inwards[..<count].forEach(drop)
        // An edit may show a row among those that have gone.
        while table.order != nil, let member = end == .next ? rows.visible.last : rows.visible.first,
            member.row.map(isLoaded) == false
        {
            member.entry.edits.isEmpty ? rows.remove(member) : rows.hide(member)
            noteStray(member.entry)
        }
        followCandidates(nil)
        return true
    }

    /// Puts the window back on the rows that were showing, after a reload that had to start outside it. It leaves out a
    /// row that has moved far from the others. If none is left, it shows the page that was loaded first.
    func trimToWindow(around ids: Set<Row.ID>) {
        splitAndSave()
        let counts = segments.map { $0.shownIDs.count(where: ids.contains) }
        let fullest = counts.indices.max { counts[$0] < counts[$1] }.flatMap { counts[$0] > 0 ? $0 : nil }
        guard let middle = fullest ?? segments.firstIndex(where: { $0.id == header?.anchor }) else { return }
        let first = segments[counts[..<middle].lastIndex(of: 0).map { $0 + 1 } ?? 0]
        let last = segments[(counts[(middle + 1)...].firstIndex(of: 0) ?? counts.count) - 1]
        _ = trimToWindow(at: .previous, sparing: first)
        _ = trimToWindow(at: .next, sparing: last)
    }

    /// Moves to the new outermost segment the rows of the dropped segments that still sort within the list.
    private func handOver(from dropped: ArraySlice<Segment>, to edge: Segment, at end: PagedEnd) {
        // A row that joins between two segments belongs to the later one.
        if end == .previous, let bound = dropped.last?.ends.next.row {
            replace(&edge.ends.previous.row, with: bound)
            edge.markUnsaved()
        }
        // A row that has come to tie with the edge may lie on either side of its cursor, so no page need bring it back.
        for segment in dropped where table.file == nil {
            for member in segment.members where member.entry.changedAt > segment.tick {
                if member.entry.confirmed.map(isLoaded) == true { rows.move(member, to: edge) }
            }
        }
    }

    /// Keeps segments short, so that a change saves few ids and a launch reads few rows.
    func split(_ segment: Segment) {
        guard segment.members.count > 2 * Self.segmentSize, let index = segments.firstIndex(where: { $0 === segment })
        else { return }
        let value = { (member: Member<Row.ID, Row>) in member.entry.confirmed ?? member.entry.shown }
        let members = segment.members.map { (member: $0, row: table.order == nil ? nil : value($0)) }.sorted {
            guard let order = table.order, let left = $0.row, let right = $1.row, !rows.isTie(left, right) else {
                return $0.member.rank < $1.member.rank
            }
            return order(left, right)
        }
        let outer = segment.ends.next
        var parts = [segment]
        rows.removeAll(from: segment)
        for start in stride(from: 0, to: members.count, by: Self.segmentSize) {
            let run = members[start..<min(start + Self.segmentSize, members.count)]
            if start > 0, let last = parts.last {
                let part = makeSegment(tick: segment.tick)
                last.ends.next = Boundary(row: members[start - 1].row, neighbour: part.id)
                part.ends.previous = Boundary(row: run.first?.row, neighbour: last.id)
                parts.append(part)
            }
            for (member, _) in run { rows.move(member, to: parts.last) }
        }
        guard let last = parts.last else { return }
        last.ends.next = outer
        if index + 1 < segments.count {
            segments[index + 1].ends.previous.neighbour = last.id
            segments[index + 1].markUnsaved()
        } else if let neighbour = outer.neighbour {
            table.file?.link(neighbour, after: last.id, in: self)
        }
        segments.replaceSubrange(index...index, with: parts)
        if header?.anchor == segment.id, header?.growsBackwards == true {
            header?.anchor = last.id
            (last.cursor, last.pageCount) = (segment.cursor.take(), exchange(&segment.pageCount, with: 0))
        }
    }

    /// Takes a segment out of memory, and leaves its record as it is.
    private func drop(_ segment: Segment) {
        segment.isUnsaved = true
        rows.remove(membersOf: segment)
        Transaction.drop(segment)
    }
}
