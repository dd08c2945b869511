import Foundation
import ShowcaseSupport

/// What a file may leave unsaid.
struct PriceOptions {
    var symbol: String?
    var dateOrder: DateOrder?
    var columns: [Column: String] = [:]
    /// The symbol of a file that has none, unless one is given.
    var fileName: String = "stdin"
}

/// Turns lines into ticks, as people type them and as spreadsheets, brokers and price sites save them.
///
/// Blank lines, `#` comments, a header, any title above the header and a spreadsheet's totals are passed over. Every
/// other line is a tick or a ``BadLine``.
struct PriceParser {
    private static let maximumTitleLines: Int = 10
    private static let summaryLabels: Set<String> = [
        "total", "totals", "subtotal", "grand total", "account total", "sum", "average", "summe", "gesamt", "totale",
        "totaal",
    ]

    private let options: PriceOptions
    private var splitter: FieldSplitter = FieldSplitter()
    private var table: Table
    private var lineNumber: Int = 0
    /// How many fields the header has, with any empty ones at its end.
    private var headerWidth: Int?
    private var hasTick: Bool = false
    /// The advice to give for a row that has more fields than a symbol and a price.
    private var remedy: String = "name the columns in a header"

    /// How many lines at the top were a title, if a header follows. It is `nil` once that is decided.
    private var titleLines: Int? = 0

    init(options: PriceOptions = PriceOptions()) {
        self.options = options
        table = Table(options: options)
    }

    private var hasHeader: Bool { headerWidth != nil }

    mutating func events(from lines: [String?]) -> [FeedEvent] {
        var events: [FeedEvent] = []
        for line in lines {
            lineNumber += 1
            if let line {
                read(line.narrowed, into: &events)
            } else {
                events.append(.badLine(BadLine(number: lineNumber, reason: "It is not UTF-8 text.")))
                events.append(.caveat("The file is not all UTF-8 text. Save it as UTF-8, or as “CSV UTF-8”."))
            }
        }
        return events
    }

    private mutating func read(_ line: String, into events: inout [FeedEvent]) {
        let fields = splitter.fields(of: line)
        guard let first = fields.first, first.utf8.first != UInt8(ascii: "#"), !isSummary(fields) else { return }
        // Excel's note of the delimiter.
        if lineNumber == 1, line.trimmed.lowercased().hasPrefix("sep=") { return }
        do {
            try checkShape(of: line, fields: fields)
            // Spreadsheets write semicolons where the comma is the decimal mark.
            let usualMark: Character = splitter.delimiter == UInt8(ascii: ";") ? "," : "."
            events.append(.tick(try table.tick(from: fields, line: lineNumber, usualMark: usualMark)))
            if let caveat = table.caveat { events.append(.caveat("Line \(lineNumber): \(caveat)")) }
            splitter.settle()
            hasTick = true
            if titleLines != nil, hasHeader || !mayBeTitle(fields) { titleLines = nil }
        } catch {
            if readHeader(line, into: &events) { return }
            if isUnknownHeader(fields) {
                let names = fields.prefix(8).map(\.quoted).joined(separator: ", ")
                remedy = "choose the columns with --symbol-column NAME and --price-column NAME"
                events.append(.caveat("Line \(lineNumber): The column names \(names) are not known, so \(remedy)."))
            } else {
                events.append(.badLine(BadLine(number: lineNumber, reason: error.message)))
            }
        }
        titleLines = titleLines.flatMap { $0 < Self.maximumTitleLines ? $0 + 1 : nil }
    }

    private mutating func readHeader(_ line: String, into events: inout [FeedEvent]) -> Bool {
        // A title may have had another delimiter.
        var splitter = FieldSplitter()
        let titles = splitter.fields(of: line)
        let named = options.columns.isEmpty ? Columns(header: titles) : Columns(header: titles, chosen: options.columns)
        let mayGuess = !hasHeader && !hasTick && options.columns.isEmpty
        guard let header = named ?? (mayGuess ? Columns(guessingFrom: titles) : nil) else { return false }
        // "Price list" is more likely a title.
        if named == nil, splitter.isAtSpaces { return true }
        if titleLines ?? 0 > 0 {
            events.append(.endOfTitle)
            table = Table(options: options)
        }
        splitter.settle()
        table.begin(header)
        (self.splitter, headerWidth) = (splitter, splitter.width)
        return true
    }

    /// Whether a line before the first price is a header with unknown names. It must be all words, though `ELM,abc` is
    /// taken for a row with a bad price.
    private func isUnknownHeader(_ fields: [String]) -> Bool {
        let names = fields.filter { !$0.isEmpty }
        return !hasHeader && !hasTick && options.columns.isEmpty && !splitter.isAtSpaces && names.count > 1
            && names.allSatisfy { $0.contains(where: \.isLetter) && !AmountReader.mayBeAmount($0) }
            && (names.count > 2 || names.allSatisfy(\.isProse) || !names.joined().allSatisfy(\.isASCII))
    }

    /// Whether a line that gave a tick may as well be the likes of `Account,1234` or `Q1 2024`.
    private func mayBeTitle(_ fields: [String]) -> Bool {
        fields[0].isProse || splitter.isAtSpaces && Int(fields[1]) != nil
    }

    /// Whether the row sums up the others. `SUM` and `TOTAL` are also real symbols, so capitals are left to be ticks.
    private func isSummary(_ fields: [String]) -> Bool {
        guard let label = fields.first(where: { !$0.isEmpty }),
            label.utf8.contains(where: { $0 >= UInt8(ascii: "a") || $0 == UInt8(ascii: ":") })
        else { return false }
        let word = (label.hasSuffix(":") ? String(label.dropLast()).trimmed : label).lowercased()
        guard Self.summaryLabels.contains(word) else { return false }
        // A company may be named Total, in a column beside its symbol.
        return fields.dropFirst(table.columns.symbol ?? 0).first.map { $0.isEmpty || $0 == label } ?? true
    }

    /// Refuses a line that is no row, or that may have been split in the wrong place.
    private func checkShape(of line: String, fields: [String]) throws(Problem) {
        guard hasHeader || options.columns.isEmpty else {
            let titles = options.columns.values.sorted().map(\.quoted).joined(separator: " and ")
            throw Problem("No header has come with the titles that were chosen: \(titles).")
        }
        let columns = table.columns
        // Such as "Page 2" under a table, or "March 2024" over one.
        let isRemark =
            hasHeader
            ? splitter.isAtSpaces && splitter.hasStrayed && fields[0].isProse
            : !hasTick && fields[0].isProse && DateReader.isDate(line, needsDay: false)
        let needed = max(columns.symbol ?? 0, columns.price ?? 0) + 1
        guard fields.count >= needed, !isRemark else {
            throw Problem("\(line.quoted) is not a symbol and a price.")
        }
        // An extra empty field at the end may mean that a delimiter inside a value has shifted the columns.
        let mayHaveShifted = splitter.width > headerWidth ?? .max && fields.count > 2
        guard fields.count <= columns.count, !mayHaveShifted else {
            let (count, expected) = mayHaveShifted ? (splitter.width, headerWidth ?? 0) : (fields.count, columns.count)
            let advice = "Put a price that has a comma in quotes" + (hasHeader ? "." : ", or \(remedy).")
            throw Problem("\(line.quoted) has \(count) fields, not \(expected). \(advice)")
        }
        guard !mayBeSplitInItsPrice(line, fields: fields) else {
            let advice = "Put the symbol or the price in quotes, or add a header."
            throw Problem("The comma in \(line.quoted) may be part of the price, or come before it. \(advice)")
        }
    }

    /// `AAPL 101,25` has the form of `FTSE 100,7900`, which is believed only among other lines with commas.
    private func mayBeSplitInItsPrice(_ line: String, fields: [String]) -> Bool {
        guard !hasHeader, splitter.delimiter == UInt8(ascii: ","), fields[0].utf8.contains(UInt8(ascii: " ")) else {
            return false
        }
        if hasTick, !splitter.hasStrayed, fields[1].prefix(while: \.isNumber).count > 3 { return false }
        return !line.contains(", ") && AmountReader.mayBeAmount(line.trimmed.drop { $0 != " " }.trimmed)
    }
}

extension String {
    /// Whether the text has a space or mixes its cases, as words do and symbols seldom do.
    fileprivate var isProse: Bool {
        contains(" ") || contains(where: \.isUppercase) && contains(where: \.isLowercase)
    }
}
