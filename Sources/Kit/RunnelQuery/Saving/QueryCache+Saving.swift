import Foundation
import Runnel

extension QueryCache where Key: Codable, Value: Codable {
    /// Opens on the data in a file, if there is one, and keeps the file up to date from now on.
    ///
    /// Saved data keeps its age, and never replaces what the cache already has. The file is written atomically, a second
    /// after a change and on going to the background. Edits that could yet roll back are not saved.
    ///
    /// - Parameters:
    ///   - url: A file for this cache alone. Whatever it holds is replaced, and ``reset()`` removes it.
    ///   - version: Raise it when the meaning of the saved values changes. A file of another version is a miss.
    ///   - maxAge: Data older than this is left out.
    ///   - report: Hears why a file was a miss, or could not be written. One that does not exist yet is not reported.
    public func persist(
        to url: URL, version: Int = 1, maxAge: Duration = .seconds(86_400),
        report: @escaping @MainActor (QueryFileError) -> Void = { _ in }
    ) {
        persist(url, version, maxAge, report, saving: { ($0, false) }, restoring: { value, _ in value })
    }
}

extension PagedQueryCache where Key: Codable, Row: Codable, Cursor: Codable {
    /// Opens on the lists in a file, with their rows, and keeps the file up to date from now on.
    ///
    /// See ``QueryCache/persist(to:version:maxAge:report:)``. Resetting the rows' cache or the client removes the file.
    public func persist(
        to url: URL, version: Int = 1, maxAge: Duration = .seconds(86_400),
        report: @escaping @MainActor (QueryFileError) -> Void = { _ in }
    ) {
        lists.persist(
            url, version, maxAge, report,
            saving: { [rows] list in
                let entries = list.ids.compactMap(rows.entry)
                let saved = SavedList(
                    rows: entries.compactMap { $0.settled }, next: list.next, pageCount: list.pageCount)
                return (saved, entries.contains { $0.isSavedAsStale })
            },
            restoring: { list, moment in
                // The count is only a guide to how much to refresh, and a damaged one must do no harm.
                let pageCount = max(1, min(list.pageCount, list.rows.count))
                return Listing().adding(Page(items: list.rows, next: list.next), from: moment, countingAs: pageCount)
            })
        lists.file?.follow(rows.notices)
    }
}

extension QueryCache where Key: Codable {
    fileprivate func persist<Saved: Codable>(
        _ url: URL, _ version: Int, _ maxAge: Duration, _ report: @escaping @MainActor (QueryFileError) -> Void,
        saving save: @escaping (Value) -> (Saved, isStale: Bool), restoring restore: @escaping (Saved, Moment) -> Value
    ) {
        let hadEntries = !runner.machine.entries.isEmpty
        file = nil
        do {
            let entries: [SavedCache<Key, Saved>.Entry] = try read(url, version: version, maxAge: maxAge)
            runner.send { [client] machine in
                entries.flatMap { entry in
                    let moment = entry.moment(on: client.clock)
                    return machine.update(entry.key) { $0.restore(restore(entry.value, moment), from: moment) }
                }
            }
        } catch {
            report(error as? QueryFileError ?? QueryFileError(url: url, reason: .unreadable, cause: error))
        }
        file = CacheFile(url, client: client, report: report) { [weak self] in
            guard let entries = self?.savedEntries(save), !entries.isEmpty else { return nil }
            return try JSONEncoder().encode(SavedCache(version: version, entries: entries))
        }
        file?.follow(notices)
        if hadEntries { file?.saveSoon() }
    }

    /// Oldest first, so that the newest stay if there are too many.
    private func read<Saved>(_ url: URL, version: Int, maxAge: Duration) throws -> [SavedCache<Key, Saved>.Entry] {
        guard FileManager.default.fileExists(atPath: url.path) else { return [] }
        guard let saved = try SavedCache<Key, Saved>(Data(contentsOf: url), version: version) else {
            throw QueryFileError(url: url, reason: .otherVersion, cause: nil)
        }
        let entries = saved.entries.filter { $0.age <= maxAge / .seconds(1) }
        guard !entries.isEmpty || saved.entries.isEmpty else {
            throw QueryFileError(url: url, reason: .expired, cause: nil)
        }
        return entries.sorted { $0.fetchedAt < $1.fetchedAt }
    }

    private func savedEntries<Saved>(_ save: (Value) -> (Saved, isStale: Bool)) -> [SavedCache<Key, Saved>.Entry] {
        let (date, time) = (Date().timeIntervalSince1970, client.clock.time)
        return runner.machine.entries.compactMap { key, entry in
            guard let (value, isStale) = entry.settled.map(save) else { return nil }
            let age = (time - entry.confirmedAt.time).duration / .seconds(1)
            return SavedCache.Entry(
                key: key, value: value, fetchedAt: date - age, isStale: isStale || entry.isSavedAsStale)
        }
    }
}

extension Entry {
    /// A mutation that has been sent may reach the server after the app has gone.
    fileprivate var isSavedAsStale: Bool { isInvalid || isMutating }
}

extension SavedCache.Entry {
    fileprivate var age: Double { Date().timeIntervalSince1970 - fetchedAt }

    /// A stamp in the future says only that the clock was wrong.
    @MainActor
    fileprivate func moment(on clock: QueryClock) -> Moment {
        Moment(tick: isStale || age < 0 ? Moment.doubtful : Moment.saved, time: clock.time - .seconds(max(age, 0)))
    }
}
