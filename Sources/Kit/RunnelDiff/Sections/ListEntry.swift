/// A header or a row, for toolkits whose lists have no sections.
///
/// Entries diff like any flat list: `Changeset(from: old.flatMap(\.entries), to: new.flatMap(\.entries))`.
public enum ListEntry<SectionID: Hashable, Header: Equatable, Row: Identifiable & Equatable>: Identifiable, Equatable {
    /// The start of a section.
    case header(Header, section: SectionID)

    /// A row of the section whose header came last.
    case row(Row)

    /// An entry's identity. A header's never equals a row's.
    public enum ID: Hashable {
        /// The identity of a section's header.
        case header(SectionID)

        /// The identity of a row.
        case row(Row.ID)
    }

    /// The id of the section or of the row.
    @inlinable
    public var id: ID {
        switch self {
        case .header(_, let section): .header(section)
        case .row(let row): .row(row.id)
        }
    }
}

extension ListEntry: Sendable where SectionID: Sendable, Header: Sendable, Row: Sendable {}
extension ListEntry.ID: Sendable where SectionID: Sendable, Row.ID: Sendable {}

extension ListSection {
    /// The header, then the rows.
    @inlinable
    public var entries: [ListEntry<ID, Header, Row>] {
        [.header(header, section: id)] + rows.map { .row($0) }
    }
}
