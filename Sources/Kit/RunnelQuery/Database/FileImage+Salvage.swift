import Foundation

extension FileImage {
    /// Every record whose bytes are still there.
    ///
    /// A query reaches a row only through the header and the pages above it in the tree. This looks at each page by
    /// itself, so a bad page costs only the rows that are on it.
    func salvagedRows() -> [StoredRow] {
        let tableLeaf: UInt8 = 13
        let usableSize = usableSize
        var rows: [StoredRow] = []
        for page in pageNumbers.lazy.map(page) where page.first == tableLeaf {
            for index in 0..<min(page.integer(at: 3, 2), usableSize / 2) {
                let cell = page.dropFirst(page.integer(at: 8 + 2 * index, 2))
                if let row = try? StoredRow(checking: row(payload(of: cell, usableSize))) { rows.append(row) }
            }
        }
        return rows
    }

    /// A cell has its payload's size, a row id, and as much of the payload as fits. A chain of pages has the rest.
    private func payload(of cell: Data, _ usableSize: Int) throws -> Data {
        var cell = cell
        let (size, _) = try (cell.takeVarint(), cell.takeVarint())
        let (most, least) = (usableSize - 35, (usableSize - 12) * 32 / 255 - 23)
        guard size > most else { return try cell.take(size) }
        guard size <= byteCount else { throw Connection.Failure.damaged }
        let fitting = least + (size - least) % (usableSize - 4)
        var payload = Data(try cell.take(fitting <= most ? fitting : least))
        var next = try cell.take(4)
        while payload.count < size {
            var overflow = page(next.integer(at: 0, 4))
            next = try overflow.take(4)
            payload += try overflow.take(min(size - payload.count, usableSize - 4))
        }
        // The last page of a whole chain names no other.
        guard next.integer(at: 0, 4) == 0 else { throw Connection.Failure.damaged }
        return payload
    }

    /// A payload has its header's size, a type for each column, and then the values.
    private func row(_ payload: Data) throws -> [Column] {
        var (start, values) = (payload, payload)
        var types = try values.take(start.takeVarint())
        _ = try types.takeVarint()
        var row: [Column] = []
        while !types.isEmpty { row.append(try values.takeColumn(ofType: types.takeVarint())) }
        guard values.isEmpty else { throw Connection.Failure.damaged }
        return row
    }
}

extension Data {
    fileprivate mutating func take(_ count: Int) throws -> Data {
        guard count >= 0, count <= self.count else { throw Connection.Failure.damaged }
        defer { self = dropFirst(count) }
        return prefix(count)
    }

    /// No number in a record needs the ninth byte that SQLite allows.
    fileprivate mutating func takeVarint() throws -> Int {
        let length = prefix(8).prefix { $0 >= 128 }.count + 1
        return try take(length).reduce(0) { $0 << 7 | Int($1 & 127) }
    }

    fileprivate mutating func takeColumn(ofType type: Int) throws -> Column {
        switch type {
        case 0: return .null
        case 1...7:
            let bytes = try take([1, 2, 3, 4, 6, 8, 8][type - 1])
            let bits = bytes.reduce(bytes.integer(at: 0, 1) < 128 ? 0 : UInt64.max) { $0 << 8 | UInt64($1) }
            return type == 7 ? .real(Double(bitPattern: bits)) : .integer(Int(truncatingIfNeeded: bits))
        case 8, 9: return .integer(type - 8)
        case 12...:
            let bytes = try take((type - 12) / 2)
            return type.isMultiple(of: 2) ? .blob(bytes) : .text(String(decoding: bytes, as: UTF8.self))
        default: throw Connection.Failure.damaged
        }
    }
}
