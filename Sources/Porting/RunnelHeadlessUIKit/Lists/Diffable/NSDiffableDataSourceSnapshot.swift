/// The sections and items of a list, as a value. It traps where UIKit raises an exception.
@preconcurrency
public struct NSDiffableDataSourceSnapshot<
    SectionIdentifierType: Hashable & Sendable, ItemIdentifierType: Hashable & Sendable
>: Sendable {
    /// The sections, in order.
    public private(set) var sectionIdentifiers: [SectionIdentifierType] = []
    /// The sections that were marked for reloading.
    public private(set) var reloadedSectionIdentifiers: [SectionIdentifierType] = []
    /// The items that were marked for reloading.
    public private(set) var reloadedItemIdentifiers: [ItemIdentifierType] = []
    /// The items that were marked for reconfiguring.
    public private(set) var reconfiguredItemIdentifiers: [ItemIdentifierType] = []

    private var contents: [SectionIdentifierType: [ItemIdentifierType]] = [:]
    private var sectionOfItem: [ItemIdentifierType: SectionIdentifierType] = [:]

    /// Makes an empty snapshot.
    public init() {}

    /// A copy without the marks for reloading and reconfiguring, which count only for one call of `apply`.
    var unmarked: Self {
        var copy = self
        (copy.reloadedSectionIdentifiers, copy.reloadedItemIdentifiers, copy.reconfiguredItemIdentifiers) = ([], [], [])
        return copy
    }

    // MARK: Reading

    /// How many items there are in all.
    public var numberOfItems: Int { sectionOfItem.count }
    /// How many sections there are.
    public var numberOfSections: Int { sectionIdentifiers.count }
    /// Every item, in order.
    public var itemIdentifiers: [ItemIdentifierType] { sectionIdentifiers.flatMap { itemIdentifiers(inSection: $0) } }

    /// How many items a section has.
    public func numberOfItems(inSection identifier: SectionIdentifierType) -> Int {
        itemIdentifiers(inSection: identifier).count
    }

    /// A section's items, in order.
    public func itemIdentifiers(inSection identifier: SectionIdentifierType) -> [ItemIdentifierType] {
        required(contents[identifier], identifier)
    }

    /// The section that an item is in.
    public func sectionIdentifier(containingItem identifier: ItemIdentifierType) -> SectionIdentifierType? {
        sectionOfItem[identifier]
    }

    /// An item's place among all items.
    public func indexOfItem(_ identifier: ItemIdentifierType) -> Int? { itemIdentifiers.firstIndex(of: identifier) }

    /// A section's place.
    public func indexOfSection(_ identifier: SectionIdentifierType) -> Int? {
        sectionIdentifiers.firstIndex(of: identifier)
    }

    // MARK: Items. One that is added again moves to its new place.

    /// Adds items to the end of a section, or of the last section.
    public mutating func appendItems(
        _ identifiers: [ItemIdentifierType], toSection sectionIdentifier: SectionIdentifierType? = nil
    ) {
        guard let section = sectionIdentifier ?? sectionIdentifiers.last else {
            preconditionFailure("A snapshot needs a section before it can have items.")
        }
        place(identifiers, in: section, at: \.count)
    }

    /// Adds items before another.
    public mutating func insertItems(
        _ identifiers: [ItemIdentifierType], beforeItem beforeIdentifier: ItemIdentifierType
    ) {
        place(identifiers, beside: beforeIdentifier, offset: 0)
    }

    /// Adds items after another.
    public mutating func insertItems(_ identifiers: [ItemIdentifierType], afterItem afterIdentifier: ItemIdentifierType)
    {
        place(identifiers, beside: afterIdentifier, offset: 1)
    }

    /// Removes those of the items that are there.
    public mutating func deleteItems(_ identifiers: [ItemIdentifierType]) {
        let leaving = Set(identifiers)
        for section in Set(identifiers.compactMap { sectionOfItem.removeValue(forKey: $0) }) {
            contents[section]?.removeAll(where: leaving.contains)
        }
    }

    /// Removes every item, and every section too.
    public mutating func deleteAllItems() { deleteSections(sectionIdentifiers) }

    /// Moves an item before another.
    public mutating func moveItem(_ identifier: ItemIdentifierType, beforeItem toIdentifier: ItemIdentifierType) {
        insertItems(existing([identifier], in: sectionOfItem), beforeItem: toIdentifier)
    }

    /// Moves an item after another.
    public mutating func moveItem(_ identifier: ItemIdentifierType, afterItem toIdentifier: ItemIdentifierType) {
        insertItems(existing([identifier], in: sectionOfItem), afterItem: toIdentifier)
    }

    /// Marks items for reloading.
    public mutating func reloadItems(_ identifiers: [ItemIdentifierType]) {
        reloadedItemIdentifiers += existing(identifiers, in: sectionOfItem)
    }

    /// Marks items for reconfiguring.
    public mutating func reconfigureItems(_ identifiers: [ItemIdentifierType]) {
        reconfiguredItemIdentifiers += existing(identifiers, in: sectionOfItem)
    }

    // MARK: Sections

    /// Adds empty sections at the end.
    public mutating func appendSections(_ identifiers: [SectionIdentifierType]) {
        add(identifiers, at: numberOfSections)
    }

    /// Adds empty sections before another.
    public mutating func insertSections(
        _ identifiers: [SectionIdentifierType], beforeSection toIdentifier: SectionIdentifierType
    ) {
        add(identifiers, at: position(of: toIdentifier))
    }

    /// Adds empty sections after another.
    public mutating func insertSections(
        _ identifiers: [SectionIdentifierType], afterSection toIdentifier: SectionIdentifierType
    ) {
        add(identifiers, at: position(of: toIdentifier) + 1)
    }

    /// Removes those of the sections that are there, with their items.
    public mutating func deleteSections(_ identifiers: [SectionIdentifierType]) {
        for item in identifiers.flatMap({ contents.removeValue(forKey: $0) ?? [] }) { sectionOfItem[item] = nil }
        sectionIdentifiers.removeAll(where: Set(identifiers).contains)
    }

    /// Moves a section before another.
    public mutating func moveSection(
        _ identifier: SectionIdentifierType, beforeSection toIdentifier: SectionIdentifierType
    ) {
        sectionIdentifiers.remove(at: position(of: identifier))
        sectionIdentifiers.insert(identifier, at: position(of: toIdentifier))
    }

    /// Moves a section after another.
    public mutating func moveSection(
        _ identifier: SectionIdentifierType, afterSection toIdentifier: SectionIdentifierType
    ) {
        sectionIdentifiers.remove(at: position(of: identifier))
        sectionIdentifiers.insert(identifier, at: position(of: toIdentifier) + 1)
    }

    /// Marks sections for reloading.
    public mutating func reloadSections(_ identifiers: [SectionIdentifierType]) {
        reloadedSectionIdentifiers += existing(identifiers, in: contents)
    }

    private func position(of section: SectionIdentifierType) -> Int { required(indexOfSection(section), section) }

    private mutating func add(_ sections: [SectionIdentifierType], at index: Int) {
        for section in sections where contents.updateValue([], forKey: section) != nil {
            preconditionFailure("The sections of a snapshot must be unique, and \(section) is there twice.")
        }
        sectionIdentifiers.insert(contentsOf: sections, at: index)
    }

    private mutating func place(_ items: [ItemIdentifierType], beside anchor: ItemIdentifierType, offset: Int) {
        place(items, in: required(sectionOfItem[anchor], anchor)) {
            required($0.firstIndex(of: anchor), anchor) + offset
        }
    }

    private mutating func place(
        _ items: [ItemIdentifierType], in section: SectionIdentifierType, at index: ([ItemIdentifierType]) -> Int
    ) {
        deleteItems(items)
        for item in items where sectionOfItem.updateValue(section, forKey: item) != nil {
            preconditionFailure("The items of a snapshot must be unique, and \(item) was given twice.")
        }
        let position = index(itemIdentifiers(inSection: section))
        contents[section]?.insert(contentsOf: items, at: position)
    }
}

private func required<Value>(_ value: Value?, _ identifier: some Hashable) -> Value {
    guard let value else { preconditionFailure("\(identifier) is not in the snapshot.") }
    return value
}

private func existing<Key, Value>(_ identifiers: [Key], in table: [Key: Value]) -> [Key] {
    for identifier in identifiers { _ = required(table[identifier], identifier) }
    return identifiers
}
