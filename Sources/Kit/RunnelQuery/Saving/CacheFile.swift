import Foundation
import Runnel

/// One database as the store sees it. It gathers the writes of a transaction, and hands them over as one commit.
///
/// - Owner: the clients whose caches have named it.
@MainActor
final class CacheFile: Node {
    /// What follows a late opening, in the order of a launch. A list reads the records of another name, and a call may edit
    /// any cache or list.
    enum OpeningStep: CaseIterable {
        case version, data, calls
    }

    private struct Weak<Object: AnyObject> {
        weak var object: Object?
    }

    /// The cache or saved value that last opened a name, and its client.
    private struct User {
        weak var owner: AnyObject?
        weak var client: QueryClient?
    }

    private static var open: [ObjectIdentifier: Weak<CacheFile>] = [:]

    let database: Database
    /// The subscriptions that report the database's problems, by name. They are kept here because a write may fail
    /// after its cache has been freed.
    var reporters: [String: AnyCancellable] = [:]
    /// Those of ``namesOfUnopenedCalls`` that the app has been told of.
    var reportedNames: Set<String> = []

    private var changes: [RecordID: Record?] = [:]
    private var droppedGenerations: [String] = []
    /// What to do once the writes so far have been handed over.
    private var afterWriting: [() -> Void] = []
    private var afterOpening: [OpeningStep: [() -> Void]] = [:]
    private var users: [String: User] = [:]

    private init(_ database: Database) {
        self.database = database
        super.init(.files)
        database.didBecomeWritable = { [weak self] in self?.retryOpening() }
    }

    static func at(_ url: URL, for client: QueryClient) -> CacheFile {
        let database = Database.at(url)
        let file = open[ObjectIdentifier(database)]?.object ?? CacheFile(database)
        open = open.filter { $0.value.object != nil }
        open[ObjectIdentifier(database)] = Weak(object: file)
        if !client.files.contains(where: { $0 === file }) { client.files.append(file) }
        file.retryOpening()
        return file
    }

    /// Notes that `owner` has opened `name`. Returns the last owner, if that is another object of the same client.
    func take(_ name: String, for owner: AnyObject, of client: QueryClient) -> AnyObject? {
        let last = users.updateValue(User(owner: owner, client: client), forKey: name)
        return last?.client === client && last?.owner !== owner ? last?.owner : nil
    }

    /// If the file could not be opened, keeps `action` for when it can.
    func whenOpenedLate(_ step: OpeningStep, _ action: @escaping () -> Void) {
        if database.isUnopened { afterOpening[step, default: []].append(action) }
    }

    /// Returns whether the file has only now opened. Its users have then read it.
    @discardableResult
    func retryOpening() -> Bool {
        guard database.retryOpening() else { return false }
        let actions = exchange(&afterOpening, with: [:])
        Transaction.perform { for action in OpeningStep.allCases.flatMap({ actions[$0] ?? [] }) { action() } }
        return true
    }

    /// The names that have unsent calls, and that nothing has opened.
    var namesOfUnopenedCalls: [String] {
        database.names().filter { users[$0] == nil && database.newestDate(named: $0, kind: .mutation) != nil }.sorted()
    }

    func record(_ id: RecordID) -> Record? {
        changes[id] ?? database.record(id)
    }

    /// The records that the database has, less those that this transaction has changed.
    func unchangedRecords(named name: String, kind: RecordID.Kind) -> [(key: String, record: Record)] {
        database.records(named: name, kind: kind).filter {
            changes[RecordID(name: name, kind: kind, key: $0.key)] == nil
        }
    }

    func write(_ record: Record?, for id: RecordID) {
        changes[id] = .some(record)
        markDirty()
    }

    func dropSegments(of generation: String) {
        droppedGenerations.append(generation)
        markDirty()
    }

    /// Waits, at the end of the transaction, until its writes are on disk.
    func flush(then action: @escaping (_ isWritten: Bool) -> Void) {
        afterWriting.append { [database] in action(database.flush()) }
        markDirty()
    }

    /// Erases at once, and not when the transaction ends. So the rest of the transaction reads no old record, and what
    /// it writes is kept.
    func erase(sparingClientsOtherThan client: QueryClient) {
        let spared = Set(users.filter { $0.value.client != nil && $0.value.client !== client }.keys)
        changes = changes.filter { spared.contains($0.key.name) }
        database.eraseAll(except: spared)
    }

    /// Removes one name. If the file was meant for its cache alone, and has no other, the file goes.
    func erase(_ name: String, isAlone: Bool) {
        changes = changes.filter { $0.key.name != name }
        let names = database.names()
        // A file that cannot be read is taken to have the names of all its users.
        let isShared = database.isUnopened && users.values.contains { $0.owner !== users[name]?.owner }
        if isAlone, !isShared, names.isSubset(of: [name]) {
            database.eraseAll(except: [])
        } else if names.contains(name) || database.openingProblem != nil {
            database.erase(named: name, kinds: [.value, .list, .segment, .mutation, .setting])
            // The file may be of format 1, which has no names, so only this name's cache can tell whether it should go.
            if database.isUnopened { write(Record(body: Data("true".utf8), savedAt: 0), for: earlyReset(of: name)) }
        }
    }

    /// Whether `name` was erased while the file could not be opened.
    func wasErasedUnopened(_ name: String) -> Bool {
        record(earlyReset(of: name)) != nil
    }

    private func earlyReset(of name: String) -> RecordID {
        RecordID(name: name, kind: .setting, key: "early reset")
    }

    override func settle() {
        if !changes.isEmpty || !droppedGenerations.isEmpty {
            database.write(exchange(&changes, with: [:]), droppingSegmentsOf: exchange(&droppedGenerations, with: []))
        }
        for action in exchange(&afterWriting, with: []) { action() }
    }
}
