import Foundation

/// Turns `symbol,price` lines into ticks, as people type them and as spreadsheets save them.
///
/// Blank lines, `#` comments, a header, any title above the header and a spreadsheet's totals are passed over. Every
/// other line is a tick or a ``BadLine``.
struct PriceParser {
    static let maximumSymbolLength: Int = 32
    private static let maximumTitleLines: Int = 10
    private static let summaryLabels: Set<String> = [
        "total", "totals", "subtotal", "grand total", "sum", "average", "summe", "gesamt", "totale", "totaal",
    ]

    private struct Fault: Error {
        let reason: String
    }

    private var splitter: FieldSplitter = FieldSplitter()
    private var amounts: AmountReader = AmountReader()
    private var columns: Columns = Columns()
    private var lineNumber: Int = 0

    /// The bad lines at the top, which were a title if a header follows. It is `nil` once that is decided.
    private var possibleTitle: [FeedEvent]? = []

    mutating func events(from lines: [String]) -> [FeedEvent] {
        var events: [FeedEvent] = []
        for line in lines {
            lineNumber += 1
            guard let event = event(from: line) else { continue }
            if case .badLine = event, let title = possibleTitle, title.count < Self.maximumTitleLines {
                possibleTitle = title + [event]
            } else {
                if possibleTitle != nil { events += finish() }
                events.append(event)
            }
        }
        return events
    }

    /// The events that were held back in case a header came.
    mutating func finish() -> [FeedEvent] {
        defer { possibleTitle = nil }
        return possibleTitle ?? []
    }

    private mutating func event(from line: String) -> FeedEvent? {
        let fields = splitter.fields(of: line.narrowed)
        guard let first = fields.first, first.utf8.first != UInt8(ascii: "#") else { return nil }
        // Excel's note of the delimiter.
        if lineNumber == 1, line.lowercased().hasPrefix("sep=") { return nil }
        if let label = fields.first(where: { !$0.isEmpty }), isSummary(label: label, in: fields) { return nil }
        do {
            let tick = try tick(from: fields, line: line)
            splitter.settle()
            return .tick(tick)
        } catch {
            guard let header = Columns(header: fields, isAtTop: possibleTitle != nil) else {
                return .badLine(BadLine(number: lineNumber, reason: error.reason))
            }
            (columns, possibleTitle) = (header, nil)
            splitter.settle()
            return nil
        }
    }

    /// Whether the row sums up the others. `SUM` and `TOTAL` are also real symbols, so capitals are left to be ticks.
    private func isSummary(label: String, in fields: [String]) -> Bool {
        guard label.utf8.contains(where: { $0 >= UInt8(ascii: "a") || $0 == UInt8(ascii: ":") }) else { return false }
        let word = (label.hasSuffix(":") ? String(label.dropLast()).trimmed : label).lowercased()
        guard Self.summaryLabels.contains(word) else { return false }
        // A company may be named Total, in a column beside its symbol.
        return fields.dropFirst(columns.symbol).first.map { $0.isEmpty || $0 == label } ?? true
    }

    private mutating func tick(from fields: [String], line: String) throws(Fault) -> Tick {
        guard fields.count > max(columns.symbol, columns.price) else {
            throw Fault(reason: "\(line.quoted) is not a symbol and a price.")
        }
        guard fields.count <= columns.count else {
            let advice = "Put a price that has a comma in quotes, or name the columns in a header."
            throw Fault(reason: "\(line.quoted) has \(fields.count) fields, not \(columns.count). \(advice)")
        }

        let (symbol, price) = (fields[columns.symbol], fields[columns.price])
        guard !symbol.isEmpty else { throw Fault(reason: "The symbol is missing.") }
        guard symbol.unicodeScalars.count <= Self.maximumSymbolLength else {
            throw Fault(reason: "The symbol \(symbol.quoted) is longer than \(Self.maximumSymbolLength) characters.")
        }
        guard symbol.utf8.allSatisfy({ $0 >= UInt8(ascii: " ") }) else {
            throw Fault(reason: "The symbol has a control character in it.")
        }
        do {
            // Spreadsheets write semicolons where the comma is the decimal mark.
            let usualMark: Character = splitter.delimiter == UInt8(ascii: ";") ? "," : "."
            let amount = try amounts.amount(from: price, usualMark: usualMark)
            return Tick(symbol: symbol.uppercased(), price: amount, line: lineNumber)
        } catch {
            throw Fault(reason: "The price \(price.quoted) \(error.explanation)")
        }
    }
}
