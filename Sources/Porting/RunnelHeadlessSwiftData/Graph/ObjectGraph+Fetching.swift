import Foundation
import RunnelHeadlessFoundation
import RunnelPortRuntime

extension ObjectGraph {
    func fetch<Model>(_ descriptor: FetchDescriptor<Model>) throws -> [Model] {
        let entity = Model.runnelEntity
        guard descriptor.includePendingChanges else {
            var descriptor = descriptor
            descriptor.includePendingChanges = true
            let keys = try withSavedObjects { try $0.fetch(descriptor).map(\.record.key) }
            return keys.compactMap { load($0, from: entity) as? Model }
        }
        let store = store(of: entity)
        for finding in descriptor.predicate.map({ PredicateCheck($0.expression).findings }) ?? [] { finding.report() }
        let comparisons = descriptor.sortBy.map(Self.comparison)

        processPendingChanges()
        defer { reader = .app }
        let unsaved = pending.filter { $0.record.entity === entity }
        let all =
            store.keys(of: entity).compactMap { load($0, from: entity) }
            + unsaved.filter { $0.record.change == .inserted }
        var models = try all.compactMap { $0 as? Model }.filter { model in
            reader = model.record.isPending ? .fetch : .store
            return try !model.record.isDeleted && descriptor.predicate?.evaluate(model) ?? true
        }.unordered
        reader = .fetch
        if !comparisons.isEmpty {
            models.sort { first, second in
                comparisons.lazy.map { $0(first, second) }.first { $0 != .orderedSame } == .orderedAscending
            }
        }

        let (offset, limit) = (descriptor.fetchOffset ?? 0, descriptor.fetchLimit ?? .max)
        guard offset >= 0, limit > 0 else { RunnelGap.trap("a fetchLimit under 1, or a fetchOffset under 0") }
        if offset > 0, !unsaved.isEmpty {
            RunnelGap.qualify("a fetchOffset counted unsaved changes, which iOS may not")
        }
        return Array(models.dropFirst(offset).prefix(limit))
    }

    private static func comparison<Model: PersistentModel>(
        for sort: SortDescriptor<Model>
    ) -> (Model, Model) -> ComparisonResult {
        guard let keyPath = sort.keyPath else { return sort.compare }
        if Model.runnelEntity.identifiers.contains(keyPath) {
            return KeyPathComparator(\Model.rowNumber, order: sort.order).compare
        }
        let isStored = Model.runnelEntity.sortableKeyPaths.contains(keyPath)
        // A key path cannot be taken apart, but its description shows an optional chain.
        if !isStored, "\(keyPath)".contains("?.") {
            RunnelGap.qualify("a sort of \(Model.self) through a relationship was taken to end at a stored property")
        } else if !isStored {
            RunnelGap.trap("a sort of \(Model.self) by something other than a stored number, string or date")
        }
        guard sort.stringComparator == nil, ValueType(type(of: keyPath).valueType).base == String.self else {
            return sort.compare
        }
        // Apple's Foundation sorts strings as the Finder does by default, and Linux's by their code points.
        return { first, second in
            guard let left = first[keyPath: keyPath] as? String, let right = second[keyPath: keyPath] as? String else {
                return sort.compare(first, second)
            }
            return sort.order == .forward ? left.localizedStandardCompare(right) : right.localizedStandardCompare(left)
        }
    }
}

extension RunnelEntity {
    /// The key paths of the entity's own columns, and of the columns that it reaches through a required to-one
    /// relationship.
    fileprivate var sortableKeyPaths: [AnyKeyPath] {
        let related = relationships.flatMap { relationship in
            relationship.destination?.runnelEntity.columns.compactMap(relationship.keyPath.appending) ?? []
        }
        return (columns + related).flatMap(RunnelStringOrder.keyPaths)
    }

    private var columns: [AnyKeyPath] { properties.filter { $0.type.isScalar && !$0.isEphemeral }.map(\.keyPath) }
}

extension PersistentModel {
    fileprivate var rowNumber: Int { record.row?.number ?? .max }
}
