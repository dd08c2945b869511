import Foundation
import RunnelPortRuntime

extension ObjectGraph {
    /// Writes the pending changes, and returns the identifiers of the models that were inserted, updated and deleted.
    func save() throws -> [Change: [PersistentIdentifier]] {
        defer { Self.saveCount += 1 }
        // A deleted model may have gained links since its rules were applied.
        unprocessed += pending.filter(\.record.isDeleted)
        processPendingChanges()
        for model in pending { try validate(model.record) }
        // A unique value may include a related model, so merging that model can make new duplicates.
        while mergeDuplicates() {}

        // The array keeps the models alive.
        let models = pending
        pending = []
        let changes = models.map(\.record).map { (record: $0, change: $0.change, unique: $0.uniqueValues) }
        for (record, change, _) in changes.unordered where change == .inserted {
            let store = store(of: record.entity)
            (record.row, record.storeIdentifier) = (store.addRow(record.key, of: record.entity), store.identifier)
        }
        // Clear every changed row's unique values first, since two rows may have swapped theirs.
        for (record, _, _) in changes { store(of: record.entity).setUniqueValues([], of: record.key) }
        var saved: [Change: [PersistentIdentifier]] = [:]
        for (record, change, unique) in changes {
            if let change { saved[change, default: []].append(record.identifier) }
            let store = store(of: record.entity)
            if record.isDeleted {
                store.removeRow(record.key)
                record.detach()
            } else {
                store.write(record, by: writer)
                store.setUniqueValues(unique, of: record.key)
                record.dropChanges()
            }
        }
        return saved
    }

    /// The codes are those of Core Data's errors, which SwiftData passes on.
    private func validate(_ record: RunnelRecord) throws {
        func error(_ code: Int, _ text: String) -> NSError {
            NSError(domain: NSCocoaErrorDomain, code: code, userInfo: [NSLocalizedDescriptionKey: text])
        }
        if container.readOnly.contains(record.entity) { throw CocoaError(.fileWriteNoPermission) }
        if record.row?.isDeleted == true, !record.isDeleted {
            RunnelGap.trap("a change to a \(record.entity.name) that another context has deleted")
        }
        for property in record.entity.relationships {
            if record.isDeleted {
                guard property.deleteRule == .deny,
                    record.members(of: property).contains(where: { !$0.record.isDeleted })
                else { continue }
                RunnelGap.qualify("the deny rule of \(property.title) stopped a save, which iOS may let through")
                throw error(1600, "Items cannot be deleted from \(property.title).")
            }
            guard !property.type.isToMany || property.counts != (0, .max) else { continue }
            let count = record.members(of: property).count
            guard count > 0 || !property.type.isOptional else { continue }
            if count == 0, !property.type.isToMany {
                RunnelGap.trap("\(property.title) with no value, which iOS cannot save")
            }
            if count < property.counts.minimum { throw error(1580, "Too few items in \(property.title).") }
            if count > property.counts.maximum { throw error(1590, "Too many items in \(property.title).") }
        }
    }

    /// Turns each new model that has another's unique value into an update of that one. Returns whether there was any.
    private func mergeDuplicates() -> Bool {
        // The store's index of unique values is out of date for the models with these keys.
        let changed = Set(pending.map(\.record.key))
        var holders: [UniqueValue: any PersistentModel] = [:]
        for model in models(.updated) + models(.inserted) {
            let record = model.record
            let duplicates = record.uniqueValues.compactMap { value in
                holders[value]
                    ?? store(of: record.entity).key(for: value).flatMap {
                        changed.contains($0) ? nil : load($0, from: record.entity)
                    }
            }
            if record.row == nil, let duplicate = duplicates.first { merge(record, into: duplicate) }
            for value in model.record.uniqueValues { holders[value] = model }
        }
        let count = pending.count
        pending.removeAll { $0.runnelRecord.mergedInto != nil }
        return pending.count < count
    }

    private func merge(_ record: RunnelRecord, into model: any PersistentModel) {
        let survivor = model.record
        for (property, value) in record.values {
            if survivor.row == nil, survivor.attribute(property) as? AnyHashable != unwrapped(value) as? AnyHashable {
                RunnelGap.qualify("of two new \(record.entity.name) models with one unique value, the later was kept")
            }
            survivor.write(value, to: property)
        }
        for property in record.entity.relationships {
            let members = record.members(of: property)
            if !Set(survivor.members(of: property).map(\.record.key)).isSubset(of: members.map(\.record.key)) {
                RunnelGap.qualify("an upsert merged two values of \(property.title), which iOS may do otherwise")
            }
            for member in members {
                record.unlink(property, from: member.record)
                survivor.link(property, to: member)
            }
        }
        record.detach()
        record.mergedInto = survivor.owner
    }
}

extension RunnelRecord {
    /// As in SQL, a constraint does not apply if one of its values is nil.
    fileprivate var uniqueValues: [UniqueValue] {
        entity.constraints.compactMap { properties in
            let values = properties.compactMap { property -> AnyHashable? in
                guard property.destination == nil else { return members(of: property).first?.record.key }
                return attribute(property).map {
                    $0 as? AnyHashable ?? RunnelGap.value("a unique \(property.title) that is not Hashable")
                }
            }
            return values.count == properties.count ? UniqueValue(properties: properties, values: values) : nil
        }
    }
}
