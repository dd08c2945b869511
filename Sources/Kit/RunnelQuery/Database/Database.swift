import Foundation
import Runnel

/// Records in an SQLite file, read at once and written in the background. Reads see changes that are not yet written.
final class Database: Sendable {
    /// A database that is being freed still closes its file on its queue. The next database for that file takes the
    /// same queue, and so waits for the closing.
    private struct Registration: Sendable {
        weak var database: Database?
        weak var queue: DispatchQueue?
    }

    /// A run of failed commits.
    private struct Retrying {
        let id: UUID = UUID()
        /// The database itself, so that its changes outlive its users until they can be written.
        let database: Database?
    }

    @MainActor private static var registrations: [URL: Registration] = [:]

    /// The open databases, whose last changes are written when the process exits.
    private static let living: Locked<[Registration]> = {
        atexit { for registration in Database.living.current { registration.database?.finish() } }
        return Locked([])
    }()

    let url: URL
    /// Later problems, each on a later turn of the main actor. A run of failures is one problem.
    @MainActor let problems: AnyPublisher<DatabaseProblem, Never>
    /// Called after a commit that succeeds while the file ``isUnopened``.
    @MainActor var didBecomeWritable: () -> Void = {}

    /// What was wrong when the file was last opened.
    var openingProblem: DatabaseProblem? { opening.current.problem }
    /// Whether the file could not be opened, for a reason that may pass, such as a locked phone. Nothing is read from it
    /// until ``retryOpening()`` succeeds, so that its users can check its version first.
    var isUnopened: Bool { opening.current.mayPass }

    private let file: DatabaseFile
    private let queue: DispatchQueue
    private let opening: Locked<(problem: DatabaseProblem?, mayPass: Bool)> = Locked((nil, false))
    private let unwritten: Locked<WriteQueue> = Locked(WriteQueue())
    private let retrying: Locked<Retrying?> = Locked(nil)
    private let isFailingToRead: Locked<Bool> = Locked(false)
    private let publish: @MainActor (DatabaseProblem) -> Void

    /// The one object for a file, for as long as anyone holds it or it has changes to write.
    @MainActor
    static func at(_ url: URL) -> Database {
        let url = url.resolved
        if let database = registrations[url]?.database { return database }
        let queue = registrations[url]?.queue ?? DispatchQueue(label: "RunnelQuery.Database")
        let database = Database(url, queue: queue)
        registrations = registrations.filter { $0.value.queue != nil }
        registrations[url] = Registration(database: database, queue: queue)
        living.withLock { [all = Array(registrations.values)] in $0 = all }
        return database
    }

    @MainActor
    private init(_ url: URL, queue: DispatchQueue) {
        let file = DatabaseFile(url)
        (self.url, self.queue, self.file) = (url, queue, file)
        let subject = PassthroughSubject<DatabaseProblem, Never>()
        problems = subject.eraseToAnyPublisher()
        publish = { subject.send($0) }
        open()
    }

    deinit {
        // One last try, for a reset of a file that is otherwise left alone, which no timer repeats.
        try? file.write(unwritten.withLock { $0.waiting })
        file.close()
    }

    // MARK: Opening

    /// Returns whether the file was unopened, and no longer is.
    func retryOpening() -> Bool {
        guard isUnopened else { return false }
        open()
        if !isUnopened { openingProblem.map(report) }
        return !isUnopened
    }

    private func open() {
        queue.sync {
            do {
                try file.repairing(file.openIfClosed)
                opening.withLock { [repair = file.repair.take()] in $0 = (repair, false) }
            } catch {
                opening.withLock { [mayPass = file.refusal == nil] in
                    $0 = (DatabaseProblem(.unreadable, error), mayPass)
                }
            }
        }
    }

    // MARK: Format 1

    /// Where a JSON file that was at ``url`` waits to be imported, unless a reset has yet to remove it.
    var format1File: URL? {
        !isUnopened && !unwritten.withLock({ $0.erasesCopies }) && url.format1.exists ? url.format1 : nil
    }

    /// Waits for the imported records first. If they cannot be written, the file stays for the next launch.
    func removeFormat1File() {
        queue.sync { if commit() { attempt(url.format1.removeDatabase) } }
    }

    func setAsideFormat1File() {
        queue.sync { attempt { try url.format1.moveDatabase(to: url.unusedSetAsideName()) } }
    }

    // MARK: Reading

    func record(_ id: RecordID) -> Record? {
        unwritten.withLock { $0[id] } ?? read { try $0.record(id) }
    }

    /// In no particular order.
    func records(named name: String, kind: RecordID.Kind) -> [(key: String, record: Record)] {
        let (changed, keepsRest) = unwritten.withLock { $0.changes(name, kind) }
        let saved = keepsRest ? read { try $0.records(name, kind) } ?? [] : []
        return saved.filter { changed[$0.key] == nil } + changed.compactMap { key, record in record.map { (key, $0) } }
    }

    func newestDate(named name: String, kind: RecordID.Kind) -> Double? {
        let (changed, keepsRest) = unwritten.withLock { $0.changes(name, kind) }
        // Asks for one more record than have changed, so that at least one of the answers is still true.
        let saved = keepsRest ? read { try $0.newest(changed.count + 1, name, kind) } ?? [] : []
        return (saved.filter { changed[$0.key] == nil }.map(\.savedAt) + changed.values.compactMap { $0?.savedAt })
            .max()
    }

    /// The names that have records.
    func names() -> Set<String> {
        // The unwritten changes are copied before the file is read. Otherwise a commit could end in between, and be
        // missed.
        let unwritten = unwritten.current
        return unwritten.names(from: read { try Set($0.names()) } ?? [])
    }

    private func read<Result>(_ body: (Connection) throws -> Result?) -> Result? {
        guard !isUnopened else { return nil }
        do {
            let result: Result?
            do {
                result = try file.read(body)
            } catch let failure as Connection.Failure where failure.isDamage {
                result = try queue.sync {
                    defer { reportRepair() }
                    return try file.repairing { try file.read(body) }
                }
            }
            isFailingToRead.withLock { $0 = false }
            return result
        } catch {
            if !isFailingToRead.withLock({ exchange(&$0, with: true) }) { report(DatabaseProblem(.unreadable, error)) }
            return nil
        }
    }

    // MARK: Writing

    /// Whether the last commit failed.
    var isFailingToWrite: Bool { retrying.withLock { $0 != nil } }

    /// Returns at once. Calls commit in order, and each commits whole or not at all.
    ///
    /// - Parameters:
    ///   - changes: `nil` removes a record.
    ///   - owners: Their earlier segments go in the same commit, whatever their name. Reads may see them until then.
    func write(_ changes: [RecordID: Record?], droppingSegmentsOf owners: [String] = []) {
        if unwritten.withLock({ $0.add(changes, dropping: owners) }) { queue.async { self.commit() } }
    }

    /// In the background, removes old lists, old values that no record keeps, and segments that have no list.
    func purge(named name: String, savedBefore date: Double) {
        queue.async { [self] in
            // An unwritten record may keep a value.
            if commit(), file.refusal == nil { attempt { try file.purge(name, savedBefore: date) } }
        }
    }

    /// Waits until everything is written, and returns `false` if it could not be.
    @discardableResult
    func flush() -> Bool {
        queue.sync { commit() }
    }

    /// Removes records, and leaves no byte of them in the file or its log. It takes time in proportion to the file.
    func erase(named name: String, kinds: [RecordID.Kind]) {
        erase(.kinds(kinds, name: name))
    }

    /// Erases every other name, and removes the files that were set aside. If no record is left, the file goes too.
    func eraseAll(except names: Set<String>) {
        erase(.all(except: names))
    }

    private func erase(_ erasure: Changes.Erasure) {
        queue.sync {
            // Ends any run of failures, so that a failure to erase is reported even if a failure to write already was.
            if unwritten.withLock({ $0.waiting.erasures.isEmpty }) { _ = retrying.withLock { $0.take() } }
            unwritten.withLock { $0.add(erasure) }
            commit()
        }
    }

    /// Writes the last changes as the process exits. The main actor has no more turns, so a failure can only be
    /// printed.
    private func finish() {
        let isReported = isFailingToWrite || openingProblem != nil
        guard !unwritten.withLock({ $0.isEmpty }), !flush(), !isReported else { return }
        QueryFileError(url: url, reason: .unwritable, cause: nil).printToStandardError()
    }

    @discardableResult
    private func commit() -> Bool {
        defer { reportRepair() }
        do {
            // Held here, so that it is not freed under the lock.
            let changes = unwritten.withLock { $0.beginCommit() }
            try file.write(changes)
            withExtendedLifetime(changes) { unwritten.withLock { $0.endCommit(succeeded: true) } }
            retrying.withLock { $0 = nil }
            if isUnopened { MainActor.runLater { [weak self] in self?.didBecomeWritable() } }
            return true
        } catch {
            unwritten.withLock { $0.endCommit(succeeded: false) }
            guard retrying.withLock({ $0 == nil }) else { return false }
            // No retry can help a file that must be left alone.
            let run = Retrying(database: file.refusal == nil ? self : nil)
            retrying.withLock { $0 = run }
            if file.refusal == nil { retry(run.id, after: 1) }
            if file.refusal == nil || openingProblem == nil { report(DatabaseProblem(.unwritable, error)) }
            return false
        }
    }

    private func retry(_ run: UUID, after seconds: Int) {
        queue.asyncAfter(deadline: .now() + .seconds(seconds)) { [weak self] in
            guard let self, retrying.withLock({ $0?.id == run }), !commit() else { return }
            retry(run, after: min(seconds * 2, 64))
        }
    }

    // MARK: Reporting

    private func attempt(_ body: () throws -> Void) {
        do { try body() } catch { report(DatabaseProblem(.unwritable, error)) }
        reportRepair()
    }

    private func reportRepair() {
        if let repair = file.repair.take() { report(repair) }
    }

    private func report(_ problem: DatabaseProblem) {
        MainActor.runLater { [publish] in publish(problem) }
    }
}
