import RunnelDiff

extension Workload {
    /// An event is one row, so a cost that stays level at ten times the size is linear.
    static let diffing: [Workload] = [
        Workload(name: "diff scattered", size: 100_000) { try $0.diff(.scattered(size: $0.size)) },
        Workload(name: "diff one update", size: 100_000) { try $0.diff(.oneUpdate(size: $0.size)) },
        Workload(name: "diff shuffle", size: 100_000) { try $0.diff(.shuffle(size: $0.size)) },
        Workload(name: "diff sections in stages", size: 100_000) { meter in
            let edit = Edit.scattered(size: meter.size)
            let (old, new) = (sections(of: edit.old), sections(of: edit.new))
            try meter.repeatBesideYardstick(for: edit) {
                let stages = meter.time(events: meter.size) {
                    SectionedChangeset(from: old, to: new).stages(from: old, to: new)
                }
                try meter.check(stages.last?.sections == new, is: true)
            }
        },
        Workload(name: "stdlib diff scattered", size: 100_000, isBaseline: true) {
            try $0.collectionDifference(.scattered(size: $0.size))
        },
        Workload(name: "stdlib diff one update", size: 100_000, isBaseline: true) {
            try $0.collectionDifference(.oneUpdate(size: $0.size))
        },
        // Its time and memory are quadratic here, so it gets a short list.
        Workload(name: "stdlib diff shuffle", size: 5_000, isBaseline: true) {
            try $0.collectionDifference(.shuffle(size: $0.size))
        },
    ]

    /// A hundred sections of equal length, so an edit pushes rows across their borders.
    private static func sections(of rows: [Edit.Row]) -> [ListSection<Int, Int, Edit.Row>] {
        (0..<100).map {
            ListSection(header: $0, rows: Array(rows[$0 * rows.count / 100..<($0 + 1) * rows.count / 100]))
        }
    }
}

extension Meter {
    fileprivate func diff(_ edit: Edit) throws {
        try repeatBesideYardstick(for: edit) {
            let changes = time(events: size) { Changeset(from: edit.old, to: edit.new) }
            try check(changes.deletions.count, is: edit.deletions)
            try check(changes.insertions.count, is: edit.insertions)
            try check(changes.updates.count, is: edit.updates)
            note("\(size) rows, \(changes.moves.count) moves")
        }
    }

    /// `CollectionDifference` is minimal, so it also checks that ``Changeset`` is.
    fileprivate func collectionDifference(_ edit: Edit) throws {
        let changes = Changeset(from: edit.old, to: edit.new)
        try repeatBesideYardstick(for: edit, times: edit.updates > 0 ? nil : 1) {
            let difference = time(events: size) { edit.new.difference(from: edit.old) }
            let moves = difference.removals.count - edit.deletions - edit.updates
            try check(changes.moves.count, is: moves)
            note("\(size) rows, \(moves) moves")
        }
    }

    fileprivate func repeatBesideYardstick(for edit: Edit, times: Int? = nil, _ run: () throws -> Void) throws {
        let rounds = size > 100_000 ? 3 : 15
        for _ in 0..<rounds {
            var count = 0
            timeYardstick(events: size) { count = edit.indexByID().count }
            try check(count, is: size)
        }
        for _ in 0..<(times ?? rounds) { try run() }
    }
}
