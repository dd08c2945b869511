import Foundation
import Runnel

/// What `persist` is told.
@MainActor
struct FileOptions {
    let url: URL
    var name: String
    /// Whether the app gave no name, and so means the file for this cache alone.
    let isAlone: Bool
    let version: Int
    let maxAge: Duration
    let report: (@MainActor (QueryFileError) -> Void)?
}

/// The records that one name has in a file.
@MainActor
final class FileSection {
    private struct Settings: Codable {
        var version: Int
        /// All that was fetched by then is stale.
        var invalidatedAt: Double?
    }

    let file: CacheFile
    let options: FileOptions

    private let clock: QueryClock
    private let coder: Coder<Settings> = Coder()
    private var settings: Settings
    private var areSettingsSaved: Bool = false
    private var reported: Set<String> = []

    /// The date before which a record has expired, in seconds since 1970.
    var cutoff: Double { Date().timeIntervalSince1970 - options.maxAge / .seconds(1) }

    /// The section that a list has for its rows leaves the database's own faults to the list's section to report.
    init(_ options: FileOptions, client: QueryClient, owner: AnyObject, isSecondary: Bool = false) {
        self.options = options
        file = CacheFile.at(options.url, for: client)
        clock = client.clock
        settings = Settings(version: options.version)
        let other = file.take(options.name, for: owner, of: client)
        if !isSecondary {
            if let other { reportIfBothLive(owner, other) }
            let tell = Self.reporter(options)
            let reporter = file.database.problems.sink { tell($0.reason, $0.cause) }
            file.reporters.updateValue(reporter, forKey: options.name)?.cancel()
            if let problem = file.database.openingProblem { report(problem.reason, problem.cause) }
        }
        open(for: client, isSecondary: isSecondary)
        file.whenOpenedLate(.version) { [weak self, weak client] in
            guard let self, let client else { return }
            open(for: client, isSecondary: isSecondary)
            // What was written meanwhile had to go without them.
            if !areSettingsSaved, file.database.names().contains(options.name) { saveSettings() }
        }
    }

    private func open(for client: QueryClient, isSecondary: Bool) {
        // The calls of a cache that is not open yet may be older than this client's, and must then be sent first.
        if !isSecondary, !file.namesOfUnopenedCalls.isEmpty { client.outbox.pause(then: reportUnopenedCalls) }
        settings.invalidatedAt = read(.setting, "invalidation", coder)?.value.invalidatedAt
        guard let saved = read(.setting, "settings", coder)?.value else { return }
        if saved.version == options.version {
            settings.invalidatedAt = [settings.invalidatedAt, saved.invalidatedAt].compactMap { $0 }.max()
            areSettingsSaved = true
        } else {
            // Unsent changes are the user's work, and stay.
            file.database.erase(named: options.name, kinds: [.value, .list, .segment])
            saveSettings()
            if !isSecondary { report(.otherVersion, nil) }
        }
    }

    /// Reports whether all its records of a kind have expired, and removes the expired ones.
    func purge(_ kind: RecordID.Kind, isReported: Bool) {
        guard let newest = file.database.newestDate(named: options.name, kind: kind) else { return }
        if newest < cutoff, isReported { report(.expired, nil) }
        file.database.purge(named: options.name, savedBefore: cutoff)
    }

    func id(_ kind: RecordID.Kind, _ key: String) -> RecordID {
        RecordID(name: options.name, kind: kind, key: key)
    }

    func read<Value>(_ kind: RecordID.Kind, _ key: String, _ coder: Coder<Value>) -> (value: Value, savedAt: Double)? {
        file.record(id(kind, key)).flatMap { record in decode(record, coder).map { ($0, record.savedAt) } }
    }

    func decode<Value>(_ record: Record, _ coder: Coder<Value>) -> Value? {
        attempt(.unreadable) { try coder.decode(record.body) }
    }

    /// A value that cannot be encoded is reported, and takes its old record away.
    func write<Value>(
        _ value: Value?, _ kind: RecordID.Kind, _ key: String, _ coder: Coder<Value>, savedAt: Double? = nil,
        owner: String? = nil, keeps: (name: String, keys: [String])? = nil
    ) {
        let body = value.flatMap { value in attempt(.unwritable) { try coder.encode(value) } }
        if body != nil, !areSettingsSaved { saveSettings() }
        let date = savedAt ?? Date().timeIntervalSince1970
        file.write(body.map { Record(body: $0, savedAt: date, owner: owner, keeps: keeps) }, for: id(kind, key))
    }

    func attempt<Value>(_ reason: QueryFileError.Reason, _ body: () throws -> Value) -> Value? {
        do { return try body() } catch { report(reason, error) }
        return nil
    }

    func invalidate() {
        settings.invalidatedAt = Date().timeIntervalSince1970
        // The settings cannot be saved yet, and the cache may be gone before they can.
        if file.database.isUnopened { write(settings, .setting, "invalidation", coder) }
        if areSettingsSaved { saveSettings() }
    }

    /// For a change that would have altered some records, had they been read. There is no telling which.
    func invalidateIfUnopened() {
        if file.database.isUnopened { invalidate() }
    }

    func erase() {
        file.erase(options.name, isAlone: options.isAlone)
        (settings.invalidatedAt, areSettingsSaved) = (nil, false)
    }

    /// When data came, in seconds since 1970.
    func date(of moment: Moment) -> Double {
        Date().timeIntervalSince1970 - (clock.time - moment.time).duration / .seconds(1)
    }

    /// Saved data keeps its age. A stamp in the future says only that the clock was wrong.
    func moment(fetchedAt date: Double, isStale: Bool) -> Moment {
        let age = Date().timeIntervalSince1970 - date
        let isDoubtful = isStale || age < -0.001 || date <= settings.invalidatedAt ?? -.infinity
        return Moment(
            tick: isDoubtful ? Moment.doubtful : Moment.saved, time: clock.time - .seconds(min(max(age, 0), 1e9)))
    }

    /// Each fault is reported once, however many entries have it.
    func report(_ reason: QueryFileError.Reason, _ cause: (any Error)?) {
        guard reported.insert(QueryFileError(url: options.url, reason: reason, cause: cause).description).inserted
        else { return }
        Transaction.later { [tell = Self.reporter(options)] in
            tell(reason, cause)
            return nil
        }
    }

    /// The app may have renamed a cache. Its calls stay in the file, and are sent once a cache opens under the old
    /// name.
    private func reportUnopenedCalls() {
        for name in file.namesOfUnopenedCalls where file.reportedNames.insert(name).inserted {
            report(.unreadable, Explanation("It has unsent changes of \"\(name)\", which no cache has opened."))
        }
    }

    /// Reports two living owners of one name. It waits a turn, because a cache that replaces another is made before the
    /// old one is freed.
    private func reportIfBothLive(_ owner: AnyObject, _ other: AnyObject) {
        nonisolated(unsafe) let areAlive = { [weak owner, weak other] in owner != nil && other != nil }
        MainActor.runLater { [weak self] in
            guard let self, areAlive() else { return }
            let sentence = "Two caches or values are saved as \"\(options.name)\". Give each its own `as:` name."
            report(.unwritable, Explanation(sentence))
        }
    }

    private static func reporter(_ options: FileOptions) -> (QueryFileError.Reason, (any Error)?) -> Void {
        { reason, cause in
            let error = QueryFileError(url: options.url, reason: reason, cause: cause)
            if let report = options.report { return report(error) }
            // An expired file costs only a request. Any other fault may cost the user's work, and must not pass in
            // silence.
            if reason != .expired { error.printToStandardError() }
        }
    }

    private func saveSettings() {
        // They would replace the file's version before it had been checked.
        guard !file.database.isUnopened else { return }
        areSettingsSaved = true
        write(settings, .setting, "settings", coder)
    }
}
