import Foundation

/// The value of a to-many relationship, in the type that the app declared.
protocol ModelArray {
    static var model: any PersistentModel.Type { get }

    var isEmpty: Bool { get }

    mutating func append(model: any PersistentModel)

    /// The models that follow those of `old`, or nil if this array does not begin with them.
    func models(appendedTo old: any ModelArray) -> [any PersistentModel]?
}

extension Array: ModelArray where Element: PersistentModel {
    static var model: any PersistentModel.Type { Element.self }

    mutating func append(model: any PersistentModel) { append(model as! Element) }

    func models(appendedTo old: any ModelArray) -> [any PersistentModel]? {
        guard let old = old as? Self, old.count <= count else { return nil }
        // Comparing the references one at a time would take most of an append's time in a debug build.
        let beginsWithOld =
            old.isEmpty
            || withUnsafeBytes { new in old.withUnsafeBytes { memcmp(new.baseAddress!, $0.baseAddress!, $0.count) == 0 }
            }
        return beginsWithOld ? self[old.count...].map { $0 } : nil
    }
}
