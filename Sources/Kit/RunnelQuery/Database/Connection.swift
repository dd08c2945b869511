import Foundation

#if canImport(Darwin)
internal import SQLite3
#else
internal import CRunnelSQLite
#endif

/// A connection to an SQLite file that exists, for one thread at a time. All of SQLite's C calls are here.
final class Connection {
    struct Failure: LocalizedError {
        static let busy: Failure = Failure(code: SQLITE_BUSY)
        static let damaged: Failure = Failure(code: SQLITE_CORRUPT)

        let code: Int32

        /// The statements are fixed, so a plain error means that the schema is not the one that was written.
        var isDamage: Bool { [SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR].contains(code) }
        /// The text of the code, since the connection's own message can quote the file.
        var errorDescription: String? { "SQLite reports \"\(String(cString: sqlite3_errstr(code)))\"." }
    }

    private var handle: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    init(_ url: URL) throws {
        try check(sqlite3_open_v2(url.path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil))
        sqlite3_busy_timeout(handle, 2000)
        // SQLite cannot read the file without its log and the log's index, and cannot make them on a full disk or in a
        // read-only folder. So closing keeps both. With a size limit, it also empties the log.
        var keepsLog: Int32 = 1
        try check(sqlite3_file_control(handle, "main", SQLITE_FCNTL_PERSIST_WAL, &keepsLog))
        try execute("PRAGMA journal_size_limit = 4194304")
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close(handle)
    }

    /// Runs statements without keeping them. A pragma needs this, since it may act when it is prepared.
    func execute(_ script: String) throws {
        try check(sqlite3_exec(handle, script, nil, nil, nil))
    }

    /// Runs one statement, which stays prepared, and returns its rows.
    @discardableResult
    func run(_ sql: String, _ arguments: [Column] = []) throws -> [[Column]] {
        if statements[sql] == nil { try check(sqlite3_prepare_v2(handle, sql, -1, &statements[sql], nil)) }
        let statement = statements[sql]
        defer { sqlite3_reset(statement) }
        for (index, argument) in zip(Int32(1)..., arguments) { try check(bind(argument, to: statement, at: index)) }
        var rows: [[Column]] = []
        while try check(sqlite3_step(statement)) == SQLITE_ROW {
            rows.append((0..<sqlite3_column_count(statement)).map { column(of: statement, at: $0) })
        }
        return rows
    }

    /// A transaction that only reads should be `DEFERRED`, which works on a read-only file too.
    func transaction(_ mode: String = "IMMEDIATE", _ body: () throws -> Void) throws {
        try run("BEGIN \(mode)")
        do {
            try body()
            try run("COMMIT")
        } catch {
            // After some errors SQLite has rolled back already.
            try? execute("ROLLBACK")
            throw error
        }
    }

    @discardableResult
    private func check(_ code: Int32) throws -> Int32 {
        guard code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE else { throw Failure(code: code) }
        return code
    }

    private func bind(_ value: Column, to statement: OpaquePointer?, at index: Int32) -> Int32 {
        // SQLITE_TRANSIENT, which Swift does not import.
        let copy = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        return switch value {
        case .null: sqlite3_bind_null(statement, index)
        case .integer(let number): sqlite3_bind_int64(statement, index, Int64(number))
        case .real(let number): sqlite3_bind_double(statement, index, number)
        case .text(let text): sqlite3_bind_text(statement, index, text, Int32(clamping: text.utf8.count), copy)
        // Empty data may have no address, which would bind NULL.
        case .blob(let data) where data.isEmpty: sqlite3_bind_zeroblob(statement, index, 0)
        case .blob(let data):
            data.withUnsafeBytes {
                sqlite3_bind_blob(statement, index, $0.baseAddress, Int32(clamping: $0.count), copy)
            }
        }
    }

    private func column(of statement: OpaquePointer?, at index: Int32) -> Column {
        var bytes: UnsafeRawBufferPointer {
            UnsafeRawBufferPointer(
                start: sqlite3_column_blob(statement, index), count: Int(sqlite3_column_bytes(statement, index)))
        }
        return switch sqlite3_column_type(statement, index) {
        case SQLITE_INTEGER: .integer(Int(truncatingIfNeeded: sqlite3_column_int64(statement, index)))
        case SQLITE_FLOAT: .real(sqlite3_column_double(statement, index))
        case SQLITE_TEXT: .text(String(decoding: bytes, as: UTF8.self))
        case SQLITE_BLOB: .blob(Data(bytes))
        default: .null
        }
    }
}
