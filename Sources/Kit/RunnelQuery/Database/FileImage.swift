import Foundation

/// The pages of a file and its log, read without SQLite, which would change a file that it opened.
///
/// The offsets are those of https://sqlite.org/fileformat2.html. Closing any descriptor drops all the process's locks
/// on a file, so no ``Connection`` may have the file open.
struct FileImage {
    enum Contents {
        case nothing, records, json, newerFormat, otherDatabase, damage
    }

    private let file: Data
    private let log: Data
    /// The committed pages that are newer than the file's.
    private var logged: [Int: Data] = [:]
    /// Whether an empty file has the index of a log beside it, which shows that the file has been emptied.
    private let hasLogIndex: Bool
    /// How many pages there were at the last commit. The file may have lost some since.
    private var pageCount: Int

    init(_ url: URL) throws {
        file = url.exists ? try Data(contentsOf: url, options: .alwaysMapped) : Data()
        pageCount = (file.count + Format.pageSize - 1) / Format.pageSize
        hasLogIndex = file.isEmpty && (try? Data(contentsOf: url.logIndex).isEmpty) == false
        // Not mapped: if another process emptied the log, reading the mapping would crash this one.
        log = url.log.exists ? try Data(contentsOf: url.log) : Data()
        let (frameSize, salt) = (24 + log.integer(at: 8, 4), log.part(at: 16, 8))
        var uncommitted: [Int: Data] = [:]
        for start in stride(from: 32, through: log.count - frameSize, by: max(frameSize, 24)) {
            guard frameSize > 24, log.part(at: start + 8, 8) == salt else { break }
            uncommitted[log.integer(at: start, 4)] = log.part(at: start + 24, frameSize - 24)
            let countAfterCommit = log.integer(at: start + 4, 4)
            guard countAfterCommit > 0 else { continue }
            logged.merge(uncommitted) { $1 }
            uncommitted = [:]
            pageCount = countAfterCommit
        }
    }

    var contents: Contents {
        if file.isEmpty { return log.isEmpty && !hasLogIndex ? .nothing : .damage }
        let first = file.first { !" \t\r\n".utf8.contains($0) }
        if "{[".utf8.contains(first ?? 0), file.integer(at: 68, 4) != Format.applicationID { return .json }
        let header = page(1)
        guard header.count >= 100, hasHeader else { return .damage }
        guard header.integer(at: 68, 4) == Format.applicationID else { return .otherDatabase }
        let format = header.integer(at: 60, 4)
        if format > Format.number { return .newerFormat }
        // SQLite would fill the rest of a cut page with zeros, and report nothing.
        let isWhole = file.count.isMultiple(of: Format.pageSize) || !logged.isEmpty
        // It would also take a damaged "write version" to mean that the file is read-only.
        let isWritable = header.integer(at: 18, 1) <= 2
        return format >= Format.oldestNumber && isWhole && isWritable ? .records : .damage
    }

    /// The size of the file and its log together, which no record can exceed.
    var byteCount: Int { file.count + log.count }

    /// The numbers of the pages that the file or its log still has, in order.
    var pageNumbers: [Int] {
        Set(1...file.count / Format.pageSize + 1).union(logged.keys).filter { !page($0).isEmpty }.sorted()
    }

    /// The size of a page, less the bytes that some builds of SQLite reserve.
    var usableSize: Int { Format.pageSize - (hasHeader ? page(1).integer(at: 20, 1) : 0) }

    private var hasHeader: Bool { page(1).starts(with: "SQLite format 3\0".utf8) }

    /// Pages count from 1. One that the file has lost is short or empty.
    func page(_ number: Int) -> Data {
        guard number >= 1, number <= pageCount else { return Data() }
        return logged[number] ?? file.part(at: (number - 1) * Format.pageSize, Format.pageSize)
    }
}

extension Data {
    /// As many of those bytes as there are.
    func part(at offset: Int, _ count: Int) -> Data {
        dropFirst(offset).prefix(count)
    }

    /// Big-endian and unsigned.
    func integer(at offset: Int, _ count: Int) -> Int {
        part(at: offset, count).reduce(0) { $0 << 8 | Int($1) }
    }
}
