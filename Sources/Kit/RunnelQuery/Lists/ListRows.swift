import Runnel

/// One row's place in one list.
@MainActor
final class Member<ID: Hashable, Row> {
    let list: ListRows<ID, Row>
    fileprivate(set) var entry: Entry<ID, Row>
    fileprivate(set) var group: MemberGroup<ID, Row>?
    /// Orders the rows that the list's own order does not, which may be all of them.
    let rank: Double
    /// What the list shows, or `nil` while the row is hidden, as by a deletion that may yet roll back.
    fileprivate(set) var row: Row?
    /// Whether a mutation that may yet fail has put it here.
    var isProvisional: Bool = false

    fileprivate var revision: Tick = 0
    /// Where it was last seen, which spares a search unless rows have come or gone before it.
    fileprivate var lastIndex: Int = 0

    fileprivate init(_ entry: Entry<ID, Row>, rank: Double, in list: ListRows<ID, Row>) {
        self.entry = entry
        self.rank = rank
        self.list = list
    }

    /// Changes from a draft's entry to that of the created row. If the list has that row too, the draft's place is
    /// kept.
    func follow(_ successor: Entry<ID, Row>) {
        list.member(for: successor).map(list.remove)
        entry = successor
        successor.members.append(self)
        group?.markUnsaved()
    }
}

/// The members of one segment, in no order.
@MainActor
class MemberGroup<ID: Hashable, Row> {
    fileprivate(set) var members: [Member<ID, Row>] = []

    func markUnsaved() {}
}

/// The rows that one list shows, in order. A change to one costs a binary search, and is passed on as a change.
@MainActor
final class ListRows<ID: Hashable, Row> {
    typealias Member = RunnelQuery.Member<ID, Row>

    let order: (@MainActor (Row, Row) -> Bool)?
    let output: ListOutput<Row> = ListOutput()
    private(set) var visible: [Member] = []

    var items: [Row] { output.items { visible.compactMap { $0.row } } }

    init(order: (@MainActor (Row, Row) -> Bool)?) {
        self.order = order
    }

    func member(for entry: Entry<ID, Row>) -> Member? {
        // By index, because the standard library's algorithms are slow where the types are not known at compile time.
        let members = entry.members
        for index in 0..<members.count where members[index].list === self { return members[index] }
        return nil
    }

    /// Makes a member, which is hidden until it is shown.
    func add(_ entry: Entry<ID, Row>, rank: Double, to group: MemberGroup<ID, Row>) -> Member {
        let member = Member(entry, rank: rank, in: self)
        entry.members.append(member)
        entry.rules.retention.remove(entry)
        move(member, to: group)
        return member
    }

    func move(_ member: Member, to group: MemberGroup<ID, Row>?) {
        guard member.group !== group else { return }
        if let old = exchange(&member.group, with: group) {
            if let index = old.members.lastIndex(where: { $0 === member }) { old.members.remove(at: index) }
            old.markUnsaved()
        }
        group?.members.append(member)
        group?.markUnsaved()
    }

    /// Leaves the group's members in the list, for other groups to take.
    func removeAll(from group: MemberGroup<ID, Row>) {
        for member in exchange(&group.members, with: []) { member.group = nil }
    }

    func remove(_ member: Member) {
        hide(member)
        move(member, to: nil)
        member.entry.members.removeAll { $0 === member }
        member.entry.markDirty()
    }

    func remove(membersOf group: MemberGroup<ID, Row>) {
        // They are usually one run, and so one change.
        let indices = group.members.filter { $0.row != nil }.map(index(of:)).sorted()
        if let first = indices.first, let last = indices.last, last - first < indices.count {
            for member in group.members { replace(&member.row, with: nil) }
            visible.removeSubrange(first...last)
            output.record(.remove(first..<last + 1))
        }
        group.members.reversed().forEach(remove)
    }

    func hide(_ member: Member) {
        guard member.row != nil else { return }
        let index = index(of: member)
        visible.remove(at: index)
        replace(&member.row, with: nil)
        output.record(.remove(index..<index + 1))
    }

    /// Shows the entry's value, wherever that belongs. A list with no order of its own may be told where.
    func show(_ member: Member, at position: Int? = nil) {
        guard let row = member.entry.shown else { return hide(member) }
        guard exchange(&member.revision, with: member.entry.revision) != member.revision || member.row == nil else {
            return
        }
        let oldIndex = member.row == nil ? nil : index(of: member)
        if let old = exchange(&member.row, with: row), let oldIndex {
            Transaction.drop(old)
            if isTie(old, row) { return output.record(.update(row, at: oldIndex)) }
            visible.remove(at: oldIndex)
        }
        let index = position ?? place(for: member)
        visible.insert(member, at: index)
        guard let oldIndex else { return output.record(.insert([row], at: index)) }
        output.record(oldIndex == index ? .update(row, at: index) : .move(row, from: oldIndex, to: index))
    }

    /// Shows the hidden members of a page, in one change if nothing lies among them.
    func show(_ members: [Member]) {
        for member in members { (member.row, member.revision) = (member.entry.shown, member.entry.revision) }
        let sorted = members.filter { $0.row != nil }.sorted(by: precedes)
        guard let first = sorted.first, let last = sorted.last else { return }
        let index = place(for: first)
        if index == place(for: last) {
            visible.insert(contentsOf: sorted, at: index)
            for offset in 0..<sorted.count { sorted[offset].lastIndex = index + offset }
            return output.record(.insert(sorted.compactMap { $0.row }, at: index))
        }
        for member in sorted {
            member.row = nil
            show(member)
        }
    }

    /// Passes on all that `body` does as one reload, or as nothing if the rows end up the same.
    func rebuild(_ body: () -> Void) {
        let old = visible.map { (entry: $0.entry, revision: $0.revision) }
        output.isPaused = true
        body()
        output.isPaused = false
        if !visible.elementsEqual(old, by: { $0.entry === $1.entry && $0.revision == $1.revision }) { output.reload() }
    }

    /// Whether the list's own order leaves the two rows to their ranks.
    func isTie(_ first: Row, _ second: Row) -> Bool {
        guard let order else { return true }
        return order(first, second) == order(second, first)
    }

    private func precedes(_ first: Member, _ second: Member) -> Bool {
        if let order, let left = first.row, let right = second.row {
            if order(left, right) { return true }
            if order(right, left) { return false }
        }
        return first.rank < second.rank
    }

    /// The index of the first visible member that does not precede `member`.
    private func place(for member: Member) -> Int {
        var (low, high) = (0, visible.count)
        while low < high {
            let middle = (low + high) / 2
            let other = visible[middle]
            if other === member { return middle }
            if precedes(other, member) { low = middle + 1 } else { high = middle }
        }
        return low
    }

    private func index(of member: Member) -> Int {
        if isAtLastIndex(member) { return member.lastIndex }
        member.lastIndex = place(for: member)
        if isAtLastIndex(member) { return member.lastIndex }
        // The order is not consistent, as when a row is an object that has been changed in place.
        return visible.firstIndex { $0 === member } ?? member.lastIndex
    }

    private func isAtLastIndex(_ member: Member) -> Bool {
        member.lastIndex < visible.count && visible[member.lastIndex] === member
    }
}
