import Foundation
import Runnel

/// The stored form of an entry. Every later release must read it.
struct SavedEntry<Key, Value> {
    let key: Key
    /// Empty for a row that has been removed. It is not an optional, since a value may be `nil` itself.
    let value: [Value]
    /// In seconds since 1970.
    let fetchedAt: Double
    let isStale: Bool
}

extension SavedEntry: Codable where Key: Codable, Value: Codable {}

/// The stored form of a mutator's call, whose record's key is its idempotency key.
struct SavedCall<Key> {
    let mutator: String
    let sequence: Int64
    let keys: [Key]
    /// JSON.
    let input: String
    let failure: String?
}

extension SavedCall: Codable where Key: Codable {}

/// Where a cache's entries and its mutators' calls are saved.
@MainActor
final class EntryFile<Key: Hashable, Value> {
    let section: FileSection
    let keyCoder: Coder<Key>
    let callCoder: Coder<SavedCall<Key>>

    private let entryCoder: Coder<SavedEntry<Key, Value>>

    init(_ section: FileSection) where Key: Codable, Value: Codable {
        self.section = section
        (keyCoder, callCoder, entryCoder) = (Coder(), Coder(), Coder())
    }

    /// The value is `nil` for a row that has been removed.
    func read(_ key: Key, isKept: Bool) -> (value: Value?, moment: Moment)? {
        guard let text = try? text(of: key), let (saved, date) = section.read(.value, text, entryCoder),
            saved.key == key, isKept || date >= section.cutoff
        else { return nil }
        return (saved.value.first, section.moment(fetchedAt: saved.fetchedAt, isStale: saved.isStale))
    }

    func write(_ value: Value?, for key: Key, from moment: Moment, isStale: Bool) {
        guard let text = section.attempt(.unwritable, { try self.text(of: key) }) else { return }
        let date = section.date(of: moment)
        let saved = SavedEntry(key: key, value: value.map { [$0] } ?? [], fetchedAt: date, isStale: isStale)
        section.write(saved, .value, text, entryCoder, savedAt: date)
    }

    /// The id that the server gave the row whose temporary id was `key`.
    func serverID(of key: Key) -> Key? {
        (try? keyCoder.text(of: key)).flatMap { section.read(.setting, "id \($0)", keyCoder) }?.value
    }

    func setServerID(_ id: Key?, of key: Key) {
        if let text = try? keyCoder.text(of: key) { section.write(id, .setting, "id \(text)", keyCoder) }
    }

    /// Names the rows that a list or a call needs, which then do not expire.
    func keeping(_ keys: [Key]) -> (name: String, keys: [String]) {
        (section.options.name, keys.compactMap { try? text(of: $0) })
    }

    /// Keys whose arrays differ only in order have one text, so the later ones add a number to it. There is a limit, for a
    /// key that never equals what it was saved as.
    private func text(of key: Key) throws -> String {
        let text = try keyCoder.text(of: key)
        guard text.utf8.contains(UInt8(ascii: "[")) else { return text }
        return (0..<128).lazy.map { $0 == 0 ? text : "\(text) \($0)" }.first {
            section.read(.value, $0, entryCoder).map { $0.value.key == key } ?? true
        } ?? text
    }
}

extension EntryTable {
    /// Gives the cache a file, for itself or for lists of its rows, in place of the last that `owner` gave it.
    func setFile(_ file: EntryFile<Key, Value>?, for owner: AnyObject) {
        let isNew = !files.contains { $0 === file }
        fileOwners.removeAll { $0.owner == ObjectIdentifier(owner) }
        if let file { fileOwners.insert((ObjectIdentifier(owner), file), at: owner === self ? 0 : fileOwners.count) }
        files = fileOwners.map { $0.file }.reduce(into: []) { files, file in
            if !files.contains(where: { $0 === file }) { files.append(file) }
        }
        guard let file, isNew else { return }
        readAndSaveEntries()
        restoreCalls(from: file)
        file.section.file.whenOpenedLate(.data) { [weak self, weak file] in
            if let self, files.contains(where: { $0 === file }) { readAndSaveEntries() }
        }
        file.section.file.whenOpenedLate(.calls) { [weak self, weak file] in
            if let self, let file, files.contains(where: { $0 === file }) { restoreCalls(from: file, isLate: true) }
        }
    }

    private func readAndSaveEntries() {
        for entry in all {
            let hadFailed = entry.failure != nil
            entry.savedAsStale = nil
            entry.markDirty()
            _ = self.entry(for: entry.key, isReadAgain: true)
            // A saved value takes the place of the failure, and may be stale.
            if hadFailed, entry.failure == nil { entry.reloadIfStale() }
            for edit in entry.edits.all { edit.job.record?.save(edit.job) }
        }
    }
}
