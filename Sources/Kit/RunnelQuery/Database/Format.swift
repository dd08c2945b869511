import Foundation

/// The stored form. Every later release must read it, so a change needs a new `number`.
///
/// The table `records` has a row for each record. SQLite notices damage only if it breaks the structure of a page, so
/// format 3 adds two checks to format 2:
///
/// - Each row has a `checksum` of its other columns, which shows that the row has been altered.
/// - The table `tally` has the sum of the checksums of the records that no server can give again, which shows that one
///   has gone missing.
enum Format {
    static let number: Int = 3
    /// A file of this format is read as it is, and upgraded at its first write. Format 1 was JSON.
    static let oldestNumber: Int = 2
    /// "Rnl" and a byte that JSON cannot hold.
    static let applicationID: Int = 0x526E_6C01
    static let pageSize: Int = 4096
    /// The kinds of record that the tally covers. Losing any other costs only a request.
    static let talliedKinds: [RecordID.Kind] = [.mutation, .setting]

    static let oldestSchema: String = """
        PRAGMA application_id = \(applicationID);
        PRAGMA user_version = \(oldestNumber);
        CREATE TABLE records (
            name TEXT, kind INTEGER, key TEXT, savedAt REAL, owner TEXT, keptName TEXT, keptKeys BLOB, body BLOB);
        CREATE UNIQUE INDEX byKey ON records (name, kind, key);
        CREATE INDEX byDate ON records (name, kind, savedAt);
        CREATE INDEX byOwner ON records (owner, kind, name) WHERE owner IS NOT NULL;
        CREATE INDEX byKeptName ON records (keptName) WHERE keptName IS NOT NULL;
        """

    static let upgrade: String = """
        PRAGMA user_version = \(number);
        ALTER TABLE records ADD COLUMN checksum INTEGER;
        CREATE TABLE tally (total INTEGER);
        INSERT INTO tally VALUES (0);
        """
}

/// One row of the table `records`.
struct StoredRow {
    let id: RecordID
    /// All but the checksum.
    let columns: [Column]
    /// FNV-1a over the columns, in 32 bits.
    let checksum: Int

    var record: Record {
        Record(body: columns[7].blob ?? Data(), savedAt: columns[3].real ?? 0, owner: columns[4].text)
    }

    init(_ id: RecordID, _ record: Record) throws {
        let kept: [Column] =
            try record.keeps.map { [.text($0.name), .blob(try JSONEncoder().encode($0.keys))] } ?? [.null, .null]
        let owner = record.owner.map(Column.text) ?? .null
        self.init(id, id.columns + [.real(record.savedAt), owner] + kept + [.blob(record.body)])
    }

    /// Fails if a row from a file is damaged. A row of format 2 has no checksum, so only its shape is checked.
    init?(checking row: [Column]) {
        guard row.count >= 8, let name = row[0].text, let kind = row[1].integer.flatMap(RecordID.Kind.init),
            let key = row[2].text, row[7].blob != nil
        else { return nil }
        self.init(RecordID(name: name, kind: kind, key: key), Array(row[..<8]))
        guard row.count == 8 || row[8] == .null || row[8] == .integer(checksum) else { return nil }
    }

    private init(_ id: RecordID, _ columns: [Column]) {
        var hash: UInt32 = 2_166_136_261
        for column in columns {
            for byte in column.checkedBytes { hash = (hash ^ UInt32(byte)) &* 16_777_619 }
        }
        (self.id, self.columns, checksum) = (id, columns, Int(Int32(bitPattern: hash)))
    }
}

extension RecordID {
    var columns: [Column] { [.text(name), .integer(kind.rawValue), .text(key)] }
}

extension Column {
    /// The value and a letter for its type. SQLite stores a whole real as an integer, so the two must give the same.
    fileprivate var checkedBytes: Data {
        switch self {
        case .null: Data("n".utf8)
        case .integer(let number): Column.real(Double(number)).checkedBytes
        case .real(let number): Data("r\(number == 0 ? 0 : number.bitPattern)".utf8)
        case .text(let text): Data("t\(text)".utf8)
        case .blob(let data): Data("b".utf8) + data
        }
    }
}
