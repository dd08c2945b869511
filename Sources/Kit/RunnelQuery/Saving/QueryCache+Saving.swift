import Foundation
import Runnel

extension QueryCache where Key: Codable, Value: Codable {
    /// Keeps the cache, and the calls of its mutators, in an SQLite database from now on.
    ///
    /// A key is read when it is first asked for. Saved data keeps its age, outlives what is in memory, and never replaces
    /// what the cache already has. Each change is written straight after it is made, off the main actor.
    ///
    /// - Parameters:
    ///   - url: The database. Caches that name one file share it, and their changes commit together.
    ///   - name: What this cache is called in a file that it shares. No two caches may have the same.
    ///   - version: Raise it when the meaning of the saved values changes. They are then dropped, but unsent calls are not.
    ///   - maxAge: How long a value is kept, unless a saved list or an unsent call needs it.
    ///   - report: Hears why saved data was not used, or could not be written. The default writes to standard error.
    public func persist(
        to url: URL, as name: String? = nil, version: Int = 1, maxAge: Duration = .seconds(86_400),
        report: (@MainActor (QueryFileError) -> Void)? = nil
    ) {
        let options = FileOptions(
            url: url, name: name ?? "values", isAlone: name == nil, version: version, maxAge: maxAge, report: report)
        Transaction.perform {
            let section = FileSection(options, client: client, owner: self)
            table.setFile(EntryFile(section), for: table)
            restore(from: section)
            section.file.whenOpenedLate(.data) { [weak self, weak section] in
                if let self, let section, table.files.first?.section === section { restore(from: section) }
            }
        }
    }

    private func restore(from section: FileSection) {
        section.purge(.value, isReported: true)
        section.migrate { (key: Key, value: Value, moment) in
            // Reads a removal too, so that it outranks this value.
            let entry = table.entry(for: key, isKept: true)
            if !entry.isKnown { entry.offer(value, from: moment) }
        }
    }
}

extension PagedQueryCache where Key: Codable, Row: Codable, Row.ID: Codable, Cursor: Codable {
    /// Keeps the lists in an SQLite database from now on. Their rows are kept there too, if their cache does not do that.
    ///
    /// A saved list opens on its first rows, and loads the rest from the file before it asks the server. It expires
    /// `maxAge` after it last changed. See ``QueryCache/persist(to:as:version:maxAge:report:)``.
    public func persist(
        to url: URL, as name: String? = nil, version: Int = 1, maxAge: Duration = .seconds(86_400),
        report: (@MainActor (QueryFileError) -> Void)? = nil
    ) {
        var options = FileOptions(
            url: url, name: name ?? "lists", isAlone: name == nil, version: version, maxAge: maxAge, report: report)
        Transaction.perform {
            let client = table.rules.client
            let section = FileSection(options, client: client, owner: self)
            options.name += "/rows"
            let shared = table.rows.fileOwners.first {
                $0.owner == ObjectIdentifier(table.rows) && $0.file.section.file === section.file
            }
            let own = EntryFile<Row.ID, Row>(FileSection(options, client: client, owner: self, isSecondary: true))
            let file = ListFile<Key, Row, Cursor>(
                section, rows: shared?.file ?? own, formerRows: shared == nil ? nil : own)
            for list in table.all { list.forgetSavedSegments() }
            table.file = file
            table.rows.setFile(file.rows, for: table)
            restore(from: file)
            if let rows = file.formerRows { table.rows.restoreCalls(from: rows) }
            section.file.whenOpenedLate(.data) { [weak self, weak file] in
                if let self, let file, table.file === file { restore(from: file) }
            }
            section.file.whenOpenedLate(.calls) { [weak self, weak file] in
                guard let self, table.file === file, let rows = file?.formerRows else { return }
                table.rows.restoreCalls(from: rows, isLate: true)
            }
        }
    }

    private func restore(from file: ListFile<Key, Row, Cursor>) {
        file.restore(into: table)
        file.section.purge(.list, isReported: true)
        (file.formerRows ?? file.rows).section.purge(.value, isReported: false)
        file.section.migrate { (key: Key, saved: Format1List<Row, Cursor>, moment) in
            let list = table.list(for: key)
            guard list.header == nil else { return }
            // Reads the removals too, so that they outrank these rows.
            for row in saved.rows { _ = table.rows.entry(for: row.id, isKept: true) }
            let page = Page(items: saved.rows, next: saved.next)
            list.replaceAll(
                with: [LoadedPage(page: page, cursor: table.first, start: moment.tick, end: .next)], from: moment,
                nil)
            list.segments.first?.pageCount = max(1, min(saved.pageCount, saved.rows.count))
        }
    }
}
