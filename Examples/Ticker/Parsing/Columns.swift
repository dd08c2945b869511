import ShowcaseSupport

/// A column that the user may choose by its title. The raw value starts its option, as in `--price-column`.
public enum Column: String, CaseIterable, Sendable {
    case symbol, price, date
}

/// Where a table keeps what. Without a header, it has a symbol and then a price.
struct Columns {
    /// It is `nil` in the history of a single symbol.
    var symbol: Int? = 0
    var price: Int? = 1
    var date: Int?
    var time: Int?
    var count: Int = 2
    /// Whether a header says so of ``symbol``.
    var isSymbolNamed: Bool = false
}

extension Columns {
    /// The columns of a header that names a price, and a symbol or else the parts of a history.
    init?(header fields: [String]) {
        let titles = fields.map(Title.init)
        guard titles.contains(where: { $0.priceRank != nil }) else { return nil }
        self.init(titles)
        guard let likeliest = price else { return nil }
        if symbol != nil { return }
        guard date != nil || titles.contains(where: { $0.has(["open", "high", "low"]) }) else { return nil }
        // Beside "Close", "Price" heads the dates. A second "Close" is that of another symbol.
        let close = titles.firstIndex { $0.words == ["close"] } ?? likeliest
        guard titles.count(where: { $0.priceRank == titles[close].priceRank }) == 1 else { return nil }
        price = close
    }

    /// Reads a header that has every title that the user chose. The other columns are found by their usual names.
    init?(header fields: [String], chosen: [Column: String]) {
        let found = chosen.compactMapValues { fields.map(\.searchKey).firstIndex(of: $0.searchKey) }
        guard found.count == chosen.count else { return nil }
        self.init(fields.enumerated().map { Title(found.values.contains($0) ? "" : $1) })
        (symbol, price, date) = (found[.symbol] ?? symbol, found[.price] ?? price, found[.date] ?? date)
        isSymbolNamed = symbol != nil
    }

    /// The columns of two titles, of which only one is known.
    init?(guessingFrom fields: [String]) {
        guard fields.count == 2, fields.allSatisfy({ $0.first?.isLetter == true }) else { return nil }
        let titles = fields.map(Title.init)
        self.init(titles)
        guard let known = symbol ?? price ?? date else { return nil }
        if price != nil {
            symbol = 1 - known
        } else if !titles[1 - known].has(Title.otherMeasures.union(Title.quantities)) {
            price = 1 - known
        }
    }

    private init(_ titles: [Title]) {
        /// The likeliest name wins, and a title that is that name alone wins over a longer one that `fits`.
        func column(_ names: [Substring], fits: (Title) -> Bool) -> Int? {
            names.compactMap { name in
                titles.firstIndex { $0.words == [name] } ?? titles.firstIndex { $0.has([name]) && fits($0) }
            }.first
        }
        let symbol = column(Title.symbols) { !$0.has(["splits", "account", "type", "price"]) }
        let time = column(Title.times, fits: \.isTimeOfPrice)
        let date =
            column(Title.dates, fits: \.isTimeOfPrice) ?? column(["data", "day", "month"]) { _ in false } ?? time

        // Beside a quantity, a value is that of the whole holding.
        let isHolding = titles.contains { $0.has(Title.quantities) }
        let prices = titles.enumerated().filter { $0 != symbol && !(isHolding && $1.has(["value"])) }
            .compactMap { index, title in title.priceRank.map { (rank: $0, index: index) } }
        self.init(
            symbol: symbol, price: prices.min { $0.rank.lexicographicallyPrecedes($1.rank) }?.index, date: date,
            time: time == date ? nil : time, count: titles.count, isSymbolNamed: symbol != nil)
    }
}

/// The words at the head of a column.
private struct Title {
    static let symbols: [Substring] = [
        "symbol", "ticker", "symbole", "simbolo", "sym", "code", "stock", "instrument", "aktie", "name", "security",
        "company", "isin", "asset", "coin", "pair", "product", "fund",
    ]
    static let dates: [Substring] = ["date", "datetime", "datum", "fecha"]
    static let times: [Substring] = ["time", "timestamp", "zeit", "uhrzeit", "heure", "hora", "czas"]
    static let prices: [Substring] = [
        "price", "last", "close", "preis", "kurs", "prix", "cours", "precio", "prezzo", "preco", "prijs", "closing",
        "ltp", "schlusskurs", "schluss", "zuletzt", "dernier", "cloture", "ultimo", "cierre", "zamkniecie", "value",
    ]
    static let quantities: Set<Substring> = ["quantity", "qty", "shares", "units"]
    static let qualifiers: Set<Substring> = ["current", "latest", "market", "sale", "share", "usd", "eur"]
    static let otherPrices: Set<Substring> = [
        "open", "opening", "high", "low", "prev", "previous", "prior", "adj", "adjusted", "purchase", "paid", "cost",
        "buy", "entry", "avg", "average", "target", "limit", "strike", "bid", "ask",
    ]
    static let otherMeasures: Set<Substring> = [
        "change", "chg", "chng", "percent", "pct", "gain", "return", "ratio", "earnings", "volume", "size", "updated",
        "quantity", "qty", "anderung", "variation",
    ]
    static let otherTimes: Set<Substring> = [
        "purchase", "acquired", "maturity", "expiry", "expiration", "dividend", "earnings", "to", "all", "real", "zone",
        "value",
    ]

    let words: [Substring]

    init(_ text: String) {
        // A bond's price is given "in %".
        let isPercent = text.contains("%") && !text.contains("in %")
        words = text.searchKey.split { !$0.isLetter && !$0.isNumber } + (isPercent ? ["percent"] : [])
    }

    func has(_ others: Set<Substring>) -> Bool { !others.isDisjoint(with: words) }

    /// Whether it is the likes of "Trade date", and not of "Maturity date" or "All-time high".
    var isTimeOfPrice: Bool { has(Set(Self.dates + Self.times)) && !has(Self.otherTimes) }

    /// Lower is likelier: "Last", then "Price alert", "Price paid" and "Value". "Price change" is no price at all.
    var priceRank: [Int]? {
        guard let name = Self.prices.firstIndex(where: words.contains), !has(Self.otherMeasures), !isTimeOfPrice else {
            return nil
        }
        let isPlain = words.allSatisfy { Self.prices.contains($0) || Self.qualifiers.contains($0) }
        return [has(["value"]) ? 3 : has(Self.otherPrices) ? 2 : isPlain ? 0 : 1, name, words.count]
    }
}
