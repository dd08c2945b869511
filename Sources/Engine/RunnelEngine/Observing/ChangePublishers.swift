@_spi(Reflection) import Swift

/// Marks `Published` of any value.
private protocol PublishedField {}

extension Published: PublishedField {}

/// Finds the default `objectWillChange` of an object, which has no field of its own for it.
enum ChangePublishers {
    private struct SideEntry {
        weak var owner: AnyObject?
        let publisher: ObservableObjectPublisher
    }

    private static let lock: Lock = Lock()
    nonisolated(unsafe) private static var offsetsByType: [ObjectIdentifier: [Int]] = [:]
    nonisolated(unsafe) private static var sideTable: [ObjectIdentifier: SideEntry] = [:]
    nonisolated(unsafe) private static var nextSweepAt: Int = 0

    /// The object's `@Published` properties keep the publisher; if it has none, a side table does.
    static func publisher(of object: AnyObject) -> ObservableObjectPublisher {
        let offsets = publishedOffsets(in: type(of: object))
        guard let first = offsets.first, let last = offsets.last else { return sidePublisher(of: object) }

        func storage(at offset: Int) -> AnyPublishedStorage {
            Unmanaged.passUnretained(object).toOpaque().load(fromByteOffset: offset, as: AnyPublishedStorage.self)
        }

        // The first property settles a race between threads, and the last shows that all have been set.
        if let publisher = storage(at: last).objectWillChange.object { return publisher }
        let publisher = storage(at: first).objectWillChange.storeIfNil(ObservableObjectPublisher())
        for offset in offsets.dropFirst() { _ = storage(at: offset).objectWillChange.storeIfNil(publisher) }
        return publisher
    }

    /// Reads the runtime's field records: a `Mirror` is slower, and `CustomReflectable` can hide fields from it.
    private static func publishedOffsets(in type: AnyClass) -> [Int] {
        if let known = lock.withLock({ offsetsByType[ObjectIdentifier(type)] }) { return known }
        var offsets: [Int] = []
        // `.classType` and `.ignoreUnknown`, which strict concurrency rejects by name because they are variables.
        _forEachField(of: type, options: _EachFieldOptions(rawValue: 0b11)) { _, offset, fieldType, _ in
            if fieldType is any PublishedField.Type { offsets.append(offset) }
            return true
        }
        lock.withLock { offsetsByType[ObjectIdentifier(type)] = offsets }
        return offsets
    }

    private static func sidePublisher(of object: AnyObject) -> ObservableObjectPublisher {
        // Reading a weak reference makes it strong for a moment, so owners are released only after unlocking.
        var held: [Any] = []
        defer { letGo(held) }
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
