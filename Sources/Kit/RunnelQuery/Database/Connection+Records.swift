import Foundation

/// The statements that read and change the table of records.
extension Connection {
    func hasTable() throws -> Bool {
        try !run("SELECT 1 FROM sqlite_master LIMIT 1").isEmpty
    }

    /// Does nothing if another process has just made the table.
    func createTable(with rows: [StoredRow] = []) throws {
        // Free pages must be zeroed, or salvage would find removed records in them.
        try execute("PRAGMA page_size = \(Format.pageSize); PRAGMA auto_vacuum = NONE; PRAGMA secure_delete = ON")
        try transaction {
            guard try !hasTable() else { return }
            try execute(Format.oldestSchema + Format.upgrade)
            for row in rows { try set(row.id, to: row) }
        }
    }

    /// Call it after `createTable`, so that the application id is in the file's own header, and not only in the log.
    func prepareToWrite() throws {
        try execute(
            "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA fullfsync = ON")
    }

    func upgradeIfOld() throws {
        try transaction {
            // Asked inside the transaction, since another process may be upgrading the file too.
            guard try isOld() else { return }
            let rows = try talliedRows()
            try execute(Format.upgrade)
            try rows.forEach(insert)
            try addToTally(rows.reduce(0) { $0 &+ $1.checksum })
        }
    }

    /// Throws if an unsent call or a setting has been altered, or cannot be found in the ways that the caches look for it.
    func checkTally() throws {
        try transaction("DEFERRED") {
            guard try !isOld() else { return }
            let total = try talliedRows().reduce(0) { try $0 &+ (row($1.id)?.checksum ?? 0) }
            guard try run("SELECT total FROM tally") == [[.integer(total)]] else { throw Failure.damaged }
        }
    }

    func record(_ id: RecordID) throws -> Record? {
        try row(id)?.record
    }

    func records(_ name: String, _ kind: RecordID.Kind) throws -> [(key: String, record: Record)] {
        try rows(name, kind).map { ($0.id.key, $0.record) }
    }

    func newest(_ count: Int, _ name: String, _ kind: RecordID.Kind) throws -> [(key: String, savedAt: Double)] {
        try run(
            "SELECT key, savedAt FROM records WHERE name = ? AND kind = ? ORDER BY savedAt DESC LIMIT ?",
            [.text(name), .integer(kind.rawValue), .integer(count)]
        ).map { ($0[0].text ?? "", $0[1].real ?? 0) }
    }

    /// Steps from each name to the next, since `DISTINCT` would read every record.
    ///
    /// Two of the names may be equal as strings, because SQLite tells apart the two ways to encode an "é".
    func names() throws -> [String] {
        var names: [String] = []
        var next = try run("SELECT min(name) FROM records").first?.first?.text
        // A damaged index could lead back to an earlier name, for ever.
        while let name = next, names.last?.utf8.lexicographicallyPrecedes(name.utf8) ?? true {
            names.append(name)
            next = try run("SELECT min(name) FROM records WHERE name > ?", [.text(name)]).first?.first?.text
        }
        return names
    }

    /// Commits all of `changes` but its erasures, which `erase` makes.
    func write(_ changes: Changes) throws {
        // NORMAL survives a kill. FULL survives a loss of power too, and costs a sync.
        try execute(
            "PRAGMA synchronous = \(changes.records.keys.contains { $0.kind == .mutation } ? "FULL" : "NORMAL")")
        try transaction {
            for owner in changes.droppedOwners.keys {
                try run("DELETE FROM records WHERE owner = ? AND kind = 2", [.text(owner)])
            }
            for id in changes.records.keys { try set(id, to: changes[id]?.map { try StoredRow(id, $0) }) }
        }
        // SQLite takes damage in the log for a commit that never finished, and drops that commit and the later ones in
        // silence. So a new call moves to the file at once. If it cannot, it is still in the log.
        if changes.records.contains(where: { $0.key.kind == .mutation && $0.value.record != nil }) { try? emptyLog() }
    }

    func purge(_ name: String, savedBefore date: Double) throws {
        let (cache, name, date) = (name, Column.text(name), Column.real(date))
        try transaction {
            try run("DELETE FROM records WHERE name = ? AND kind = 1 AND savedAt < ?", [name, date])
            try run(
                """
                DELETE FROM records WHERE name = ?1 AND kind = 2 AND NOT EXISTS (
                    SELECT 1 FROM records AS list WHERE list.owner = records.owner AND list.kind = 1 AND list.name = ?1)
                """, [name])
            // These settings map temporary ids to the server's, and only an unsent call can still have a temporary id.
            let unusedIDs = try run(
                """
                SELECT key FROM records WHERE name = ? AND kind = 4 AND savedAt < ? AND key GLOB 'id *'
                    AND NOT EXISTS (SELECT 1 FROM records WHERE kind = 3)
                """, [name, date])
            for row in unusedIDs { try set(RecordID(name: cache, kind: .setting, key: row[0].text ?? ""), to: nil) }
            let old = try run(
                "SELECT key, rowid FROM records WHERE name = ? AND kind = 0 AND savedAt < ?", [name, date])
            guard !old.isEmpty else { return }
            let kept = try Set(
                run("SELECT keptKeys FROM records WHERE keptName = ?", [name]).flatMap {
                    (try? JSONDecoder().decode([String].self, from: $0[0].blob ?? Data())) ?? []
                })
            for row in old where !kept.contains(row[0].text ?? "") {
                try run("DELETE FROM records WHERE rowid = ?", [row[1]])
            }
        }
    }

    /// Removes records, and every copy of them in the file and its log.
    func erase(_ erasure: Changes.Erasure) throws {
        try execute("PRAGMA synchronous = FULL")
        try transaction {
            for row in try run("SELECT DISTINCT name, kind FROM records") {
                guard let name = row[0].text, let kind = row[1].integer.flatMap(RecordID.Kind.init) else { continue }
                guard erasure.covers(name, kind) else { continue }
                if Format.talliedKinds.contains(kind) { for old in try rows(name, kind) { try set(old.id, to: nil) } }
                try run("DELETE FROM records WHERE name = ? AND kind = ?", row)
            }
        }
        // First, in case the disk has no room for the vacuum.
        try emptyLog()
        // `secure_delete` misses the copies that a row left when it moved from one page to another.
        try execute("VACUUM")
        try emptyLog()
    }

    /// Moves the commits that are in the log to the file.
    func emptyLog() throws {
        guard try run("PRAGMA wal_checkpoint(TRUNCATE)").first?.first == .integer(0) else { throw Failure.busy }
    }

    private func isOld() throws -> Bool {
        try run("SELECT * FROM pragma_user_version") == [[.integer(Format.oldestNumber)]]
    }

    private func row(_ id: RecordID) throws -> StoredRow? {
        try rows("SELECT * FROM records WHERE name = ? AND kind = ? AND key = ?", startingWith: id.columns).first
    }

    private func rows(_ name: String, _ kind: RecordID.Kind) throws -> [StoredRow] {
        try rows(
            "SELECT * FROM records WHERE name = ? AND kind = ? ORDER BY key",
            startingWith: [.text(name), .integer(kind.rawValue)])
    }

    /// A damaged index can lead to a sound row that is not the one asked for.
    private func rows(_ sql: String, startingWith arguments: [Column]) throws -> [StoredRow] {
        try run(sql, arguments).map {
            guard $0.starts(with: arguments), let row = StoredRow(checking: $0) else { throw Failure.damaged }
            return row
        }
    }

    private func talliedRows() throws -> [StoredRow] {
        try names().flatMap { name in try Format.talliedKinds.flatMap { try rows(name, $0) } }
    }

    /// No trigger keeps the tally, since a trigger would also count a row that a damaged index had removed by mistake.
    private func set(_ id: RecordID, to new: StoredRow?) throws {
        if Format.talliedKinds.contains(id.kind) { try addToTally((new?.checksum ?? 0) &- (row(id)?.checksum ?? 0)) }
        if let new { return try insert(new) }
        try run("DELETE FROM records WHERE name = ? AND kind = ? AND key = ?", id.columns)
    }

    private func addToTally(_ change: Int) throws {
        try run("UPDATE tally SET total = total + ?", [.integer(change)])
    }

    private func insert(_ row: StoredRow) throws {
        try run(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row.columns + [.integer(row.checksum)])
    }
}
