import Foundation
import Runnel

/// A file of format 1: one cache as JSON.
struct Format1<Key: Decodable, Value: Decodable>: Decodable {
    struct Entry: Decodable {
        let key: Key
        let value: Value
        /// In seconds since 1970.
        let fetchedAt: Double
        let isStale: Bool
    }

    /// One entry that cannot be read spares the rest.
    struct Attempt: Decodable {
        let entry: Result<Entry, any Error>

        init(from decoder: any Decoder) {
            entry = Result { try Entry(from: decoder) }
        }
    }

    let entries: [Attempt]
}

/// A list in format 1, which has its rows.
struct Format1List<Row: Decodable, Cursor: Decodable>: Decodable {
    let rows: [Row]
    let next: Cursor?
    let pageCount: Int
}

private struct Format1Header: Decodable {
    let format: Int
    let version: Int?
}

extension FileSection {
    /// Gives `restore` the entries of the file that the database has replaced, oldest first, and removes that file once
    /// they are on disk.
    func migrate<Key: Decodable, Value: Decodable>(restore: (Key, Value, Moment) -> Void) {
        guard let url = file.database.format1File else { return }
        do {
            let data = try Data(contentsOf: url)
            let header = try JSONDecoder().decode(Format1Header.self, from: data)
            guard header.format == 1, header.version == options.version else { return giveUp(.otherVersion, nil) }
            let attempts = try JSONDecoder().decode(Format1<Key, Value>.self, from: data).entries.map { $0.entry }
            let entries = attempts.compactMap { try? $0.get() }
            let failure = attempts.lazy.compactMap { $0.failure }.first
            if let failure, entries.isEmpty { throw failure }
            if file.wasErasedUnopened(options.name) { return file.database.removeFormat1File() }
            let fresh = entries.filter { $0.fetchedAt >= cutoff }.sorted { $0.fetchedAt < $1.fetchedAt }
            for entry in fresh {
                restore(entry.key, entry.value, moment(fetchedAt: entry.fetchedAt, isStale: entry.isStale))
            }
            if fresh.isEmpty, !entries.isEmpty { report(.expired, nil) }
            if let failure { report(.unreadable, failure) }
            file.flush { [database = file.database] isWritten in
                if isWritten { failure == nil ? database.removeFormat1File() : database.setAsideFormat1File() }
            }
        } catch {
            giveUp(.unreadable, error)
        }
    }

    /// This cache cannot read the JSON file, but another may have written it. If this cache has no name, the file is
    /// set aside on the next turn. If it shares the database, the file waits for its cache until it has expired.
    private func giveUp(_ reason: QueryFileError.Reason, _ cause: (any Error)?) {
        if options.isAlone { report(reason, cause) }
        MainActor.runLater { [self, database = file.database] in
            guard let url = database.format1File else { return }
            if options.isAlone { return database.setAsideFormat1File() }
            let date = try? FileManager.default.attributesOfItem(atPath: url.path)[.modificationDate] as? Date
            guard let date, date.timeIntervalSince1970 < cutoff else { return }
            database.removeFormat1File()
            report(.expired, nil)
        }
    }
}
