/// One section of a list: an identity, a header and rows.
///
///     ListSection(id: Trend.rising, header: "Gainers (2)", rows: [oak, elm])
///
/// The header is whatever the section shows besides its rows. When it changes and the id does not, the section is updated.
public struct ListSection<ID: Hashable, Header: Equatable, Row: Identifiable & Equatable>: Identifiable, Equatable {
    /// What tells this section from the others, from one list to the next.
    public var id: ID

    /// What the section shows besides its rows.
    public var header: Header

    /// The section's rows.
    public var rows: [Row]

    /// Creates a section.
    @inlinable
    public init(id: ID, header: Header, rows: [Row]) {
        self.id = id
        self.header = header
        self.rows = rows
    }

    /// Creates a section that is identified by its header.
    @inlinable
    public init(header: Header, rows: [Row]) where ID == Header {
        self.init(id: header, header: header, rows: rows)
    }
}

extension ListSection: Sendable where ID: Sendable, Header: Sendable, Row: Sendable {}
