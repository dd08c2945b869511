import Foundation
import RunnelPortRuntime

/// One saved model.
final class Row {
    let entity: RunnelEntity
    /// Its place in the order of saving, as SQLite's row number is.
    let number: Int = nextNumber()
    fileprivate(set) var values: [RunnelProperty: Any] = [:]
    /// The keys of the related rows.
    fileprivate(set) var links: [RunnelProperty: Set<Int>] = [:]
    /// When each property was last saved, and by which graph.
    fileprivate(set) var writes: [RunnelProperty: (time: Int, writer: Int)] = [:]
    fileprivate(set) var isDeleted: Bool = false
    fileprivate var uniqueValues: [UniqueValue] = []

    fileprivate init(_ entity: RunnelEntity) { self.entity = entity }
}

/// The values that a row has for one uniqueness constraint.
struct UniqueValue: Hashable {
    let properties: [RunnelProperty]
    let values: [AnyHashable]
}

/// What a device keeps in one SQLite database.
final class Store {
    let identifier: String = UUID().uuidString
    let url: URL
    let entities: Set<RunnelEntity>
    private(set) var rows: [Int: Row] = [:]
    private var keys: [RunnelEntity: Set<Int>] = [:]
    private var uniqueRows: [UniqueValue: Int] = [:]
    /// For each to-many relationship with no inverse, the row that each member was last added to.
    private var holders: [RunnelProperty: [Int: Int]] = [:]

    init(at url: URL, for entities: Set<RunnelEntity>) {
        self.url = url
        self.entities = entities
    }

    /// The keys of its rows, oldest model first.
    func keys(of entity: RunnelEntity) -> [Int] { keys[entity]?.sorted() ?? [] }

    func key(for value: UniqueValue) -> Int? { uniqueRows[value] }

    func addRow(_ key: Int, of entity: RunnelEntity) -> Row {
        let row = Row(entity)
        rows[key] = row
        keys[entity, default: []].insert(key)
        return row
    }

    func removeRow(_ key: Int) {
        guard let row = rows.removeValue(forKey: key) else { return }
        row.isDeleted = true
        keys[row.entity]?.remove(key)
    }

    func setUniqueValues(_ values: [UniqueValue], of key: Int) {
        guard let row = rows[key] else { return }
        for value in row.uniqueValues { uniqueRows[value] = nil }
        for value in values where uniqueRows.updateValue(key, forKey: value) ?? key != key {
            RunnelGap.trap("a saved \(row.entity.name) that takes the unique value of another")
        }
        row.uniqueValues = values
    }

    /// Writes only the properties that changed, so that what another context saved to the others stays.
    func write(_ record: RunnelRecord, by writer: Int) {
        guard let row = record.row else { return }
        for (property, value) in record.values where !property.isEphemeral {
            row.values[property] = property.stored(value)
            row.writes[property] = (nextNumber(), writer)
        }
        for (property, edit) in record.edits {
            let added = edit.models.map(\.record.key)
            row.links[property, default: []].subtract(edit.removed)
            row.links[property]?.formUnion(added)
            row.writes[property] = (nextNumber(), writer)
            if !property.type.isToMany, row.links[property, default: []].count > 1 {
                RunnelGap.trap("two contexts that both change \(property.title) of one model")
            }
            if property.type.isToMany, property.inverse == nil { noteHolder(record.key, of: added, in: property) }
        }
    }

    /// Qualifies the test if two models share a member of a to-many relationship that has no inverse. A device keeps
    /// that link in the member's row, so the second model would take the member from the first.
    private func noteHolder(_ key: Int, of added: [Int], in property: RunnelProperty) {
        for member in added {
            guard let holder = holders[property, default: [:]].updateValue(key, forKey: member), holder != key,
                rows[holder]?.links[property]?.contains(member) == true
            else { continue }
            RunnelGap.qualify("two models share a member of \(property.title), which on iOS needs an inverse")
        }
    }
}
