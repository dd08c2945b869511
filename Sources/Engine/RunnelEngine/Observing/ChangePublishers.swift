/// Finds the default `objectWillChange` of an object, which has no field of its own for it.
enum ChangePublishers {
    private struct SideEntry {
        weak var owner: AnyObject?
        let publisher: ObservableObjectPublisher
    }

    private static let lock: Lock = Lock()
    // Guarded by the lock.
    nonisolated(unsafe) private static var sideTable: [ObjectIdentifier: SideEntry] = [:]
    nonisolated(unsafe) private static var nextSweepAt: Int = 0

    /// The object's `@Published` properties keep the publisher; if it has none, a side table does.
    static func publisher(of object: AnyObject) -> ObservableObjectPublisher {
        let fields = PublishedFields(of: object)
        let count = fields.count
        guard count > 0 else { return sidePublisher(of: object) }

        // The first property settles a race between threads, and the last shows that all have been set.
        if let publisher = fields.withStorage(at: count - 1, { $0.objectWillChange.object }) { return publisher }
        let publisher = fields.withStorage(at: 0) { $0.objectWillChange.object(orStore: ObservableObjectPublisher()) }
        var index = 1
        while index < count {
            fields.withStorage(at: index) { _ = $0.objectWillChange.storeIfNil(publisher) }
            index += 1
        }
        return publisher
    }

    private static func sidePublisher(of object: AnyObject) -> ObservableObjectPublisher {
        // Reading a weak reference makes it strong for a moment, so owners are released only after unlocking.
        var held: [Any] = []
        defer { releaseHere(held) }
        return lock.withLock {
            let key = ObjectIdentifier(object)
            if let entry = sideTable[key], entry.owner != nil { return entry.publisher }
            if sideTable.count >= nextSweepAt {
                let owners = sideTable.compactMapValues(\.owner)
                held = [owners, sideTable]
                sideTable = sideTable.filter { owners[$0.key] != nil }
                nextSweepAt = 2 * sideTable.count + 16
            }
            let entry = SideEntry(owner: object, publisher: ObservableObjectPublisher())
            if let stale = sideTable.updateValue(entry, forKey: key) { held.append(stale) }
            return entry.publisher
        }
    }
}
