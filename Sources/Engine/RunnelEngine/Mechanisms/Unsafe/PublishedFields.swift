@_spi(Reflection) import Swift

/// Marks `Published` of any value.
private protocol PublishedField {}

extension Published: PublishedField {}

/// The `@Published` properties of one object, found by their offsets.
///
/// Reading there is sound because a `Published` is one reference to its storage, which is never replaced.
struct PublishedFields: RandomAccessCollection {
    /// Guarded by its own lock.
    nonisolated(unsafe) private static let offsetsByType: Locked<[ObjectIdentifier: [Int]]> = Locked([:])

    private let object: AnyObject
    private let offsets: [Int]

    init(of object: AnyObject) {
        self.object = object
        offsets = Self.offsets(in: type(of: object))
    }

    var startIndex: Int { 0 }
    var endIndex: Int { offsets.count }

    subscript(index: Int) -> AnyPublishedStorage {
        Unmanaged.passUnretained(object).toOpaque().load(fromByteOffset: offsets[index], as: AnyPublishedStorage.self)
    }

    /// Reads the runtime's field records: a `Mirror` is slower, and `CustomReflectable` can hide fields from it.
    private static func offsets(in type: AnyClass) -> [Int] {
        if let known = offsetsByType.withLock({ $0[ObjectIdentifier(type)] }) { return known }
        var offsets: [Int] = []
        // `.classType` and `.ignoreUnknown`, which strict concurrency rejects by name because they are variables.
        _forEachField(of: type, options: _EachFieldOptions(rawValue: 0b11)) { _, offset, fieldType, _ in
            if fieldType is any PublishedField.Type { offsets.append(offset) }
            return true
        }
        offsetsByType.withLock { $0[ObjectIdentifier(type)] = offsets }
        return offsets
    }
}
