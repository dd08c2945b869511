import Foundation
import Runnel

/// Opens, creates, repairs and removes the file of a ``Database``.
///
/// Any thread may call ``read(_:)``. The rest belongs to the database's queue.
final class DatabaseFile: @unchecked Sendable {
    private let url: URL
    /// `nil` while there is no table to read.
    private let reader: Locked<Connection?> = Locked(nil)
    private var writer: Connection?
    /// Why the file must be left alone, if it must.
    private(set) var refusal: DatabaseProblem?
    /// A repair that has yet to be reported.
    var repair: DatabaseProblem?

    init(_ url: URL) {
        self.url = url
    }

    func read<Result>(_ body: (Connection) throws -> Result?) throws -> Result? {
        try reader.withLock { try $0.flatMap(body) }
    }

    /// Finds out what is at the URL, and creates nothing.
    func openIfClosed() throws {
        guard !isOpen else { return }
        try url.checkFolders()
        // A file that was removed may have left its log, with its data.
        if !url.exists { try url.salvaged.exists ? adoptSalvaged() : url.removeDatabase() }
        switch url.isFolder ? nil : try FileImage(url).contents {
        case nil: refusal = DatabaseProblem(.unreadable, "It is a folder.")
        case .otherDatabase: refusal = DatabaseProblem(.unreadable, "It is a database that Runnel did not make.")
        case .newerFormat: refusal = .newerFormat
        case .damage: throw Connection.Failure.damaged
        case .nothing: break
        case .json:
            try url.format1.moveDatabase(to: url.unusedSetAsideName())
            try url.moveDatabase(to: url.format1)
        case .records:
            url.makePrivate()
            let connection = try Connection(url)
            // There is no table if the process was killed during the file's first write.
            guard try connection.hasTable() else { break }
            try connection.checkTally()
            reader.withLock { $0 = connection }
        }
        if let refusal { throw refusal }
    }

    func close() {
        writer = nil
        reader.withLock { $0 = nil }
    }

    /// If `body` meets damage, repairs the file and runs it once more.
    func repairing<Result>(_ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let failure as Connection.Failure where failure.isDamage {
            // Reads wait for the new file, or they would miss records that it has.
            try reader.withLock { reader in
                (writer, reader) = (nil, nil)
                try salvage()
                reader = url.exists ? try Connection(url) : nil
            }
            return try body()
        }
    }

    func write(_ changes: Changes) throws {
        do {
            for erasure in changes.erasures { try repairing { try erase(erasure) } }
            guard !changes.records.isEmpty || !changes.droppedOwners.isEmpty else { return }
            let addsRecords = changes.records.values.contains { $0.record != nil }
            try repairing { try connect(creating: addsRecords)?.write(changes) }
        } catch {
            // A connection that opened the file while it was read-only would stay so.
            writer = nil
            throw error
        }
    }

    func purge(_ name: String, savedBefore date: Double) throws {
        try repairing { try connect(creating: false)?.purge(name, savedBefore: date) }
    }

    private func connect(creating: Bool) throws -> Connection? {
        if let refusal { throw refusal }
        // The system may empty a folder of caches, and SQLite would go on writing to the removed file.
        if !url.exists { close() }
        if let writer { return writer }
        try openIfClosed()
        if !isOpen {
            guard creating else { return nil }
            try url.createPrivateFile()
            let connection = try Connection(url)
            try connection.createTable()
            reader.withLock { $0 = connection }
        }
        let connection = try Connection(url)
        // Changing to WAL needs the file to itself.
        try reader.withLock { _ in try connection.prepareToWrite() }
        try connection.upgradeIfOld()
        // Format 2, a kill or a full disk may have left calls in the log, where damage would drop them in silence.
        try? connection.emptyLog()
        writer = connection
        return connection
    }

    private var isOpen: Bool { reader.withLock { $0 != nil } }

    private func erase(_ erasure: Changes.Erasure) throws {
        guard case .all(let kept) = erasure else {
            if refusal == nil { try connect(creating: false)?.erase(erasure) }
            return
        }
        // A copy that cannot be removed must not spare the file itself.
        let copies = Result { try url.removeCopies() }
        try eraseAll(except: kept)
        try copies.get()
    }

    private func eraseAll(except kept: Set<String>) throws {
        if let refusal, refusal.reason != .otherVersion { return }
        // Removing the file needs no room on the disk, so it is preferred.
        if refusal == nil, !kept.isEmpty, let writer = try connect(creating: false),
            try !kept.isDisjoint(with: writer.names())
        {
            return try writer.erase(.all(except: kept))
        }
        close()
        do {
            try url.removeDatabase()
        } catch {
            url.emptyDatabase()
            throw error
        }
        refusal = nil
    }

    /// The damaged file stays in place until the new one is whole, so a kill or a full disk loses nothing.
    private func salvage() throws {
        let image = try FileImage(url)
        // A later release may have upgraded the file since it was opened, which makes statements fail as damage does.
        if image.contents == .newerFormat { refusal = .newerFormat }
        if let refusal { throw refusal }
        let (rows, aside) = (image.salvagedRows(), url.unusedSetAsideName())
        do {
            try url.salvaged.removeDatabase()
            if !rows.isEmpty {
                try url.salvaged.createPrivateFile()
                try Connection(url.salvaged).createTable(with: rows)
            }
        } catch {
            try? url.salvaged.removeDatabase()
            throw DatabaseProblem(.unreadable, "It is damaged, and no new file could be written beside it.")
        }
        try url.moveDatabase(to: aside)
        try adoptSalvaged()
        repair = DatabaseProblem(
            .unreadable,
            "It was damaged, and is kept at \(aside.path). What could be read is in a new file. "
                + "Unsent changes in the unreadable part may be lost.")
    }

    private func adoptSalvaged() throws {
        // A log that the damaged file left would be applied to the new one.
        try url.removeDatabase()
        try url.salvaged.moveDatabase(to: url)
    }
}
