/// Where a file keeps its symbols and its prices.
struct Columns {
    private static let symbolNames: [Substring] = [
        "symbol", "ticker", "symbole", "símbolo", "sym", "code", "stock", "instrument", "aktie", "name",
    ]
    private static let priceNames: [Substring] = [
        "price", "last", "close", "preis", "kurs", "prix", "cours", "precio", "prezzo", "preço", "prijs", "value",
    ]

    private(set) var symbol: Int = 0
    private(set) var price: Int = 1
    private(set) var count: Int = 2

    /// The columns of a file without a header.
    init() {}

    /// The columns that a header names, or `nil` if these fields are no header.
    ///
    /// - Parameter isAtTop: Whether no price has been read yet. There, one known name of two is enough.
    init?(header fields: [String], isAtTop: Bool) {
        let words = fields.map { $0.lowercased().split { !$0.isLetter && !$0.isNumber } }
        func column(named names: [Substring]) -> Int? {
            // The likeliest name wins, and "Price" beats "Price change".
            guard let name = names.first(where: Set(words.joined()).contains) else { return nil }
            return words.firstIndex(of: [name]) ?? words.firstIndex { $0.contains(name) }
        }

        count = fields.count
        let mayGuess = isAtTop && count == 2 && fields.allSatisfy { $0.first?.isLetter == true }
        switch (column(named: Self.symbolNames), column(named: Self.priceNames)) {
        case (let symbol?, let price?) where symbol != price: (self.symbol, self.price) = (symbol, price)
        case (let symbol?, nil) where mayGuess: (self.symbol, price) = (symbol, 1 - symbol)
        case (nil, let price?) where mayGuess: (symbol, self.price) = (1 - price, price)
        default: return nil
        }
    }
}
