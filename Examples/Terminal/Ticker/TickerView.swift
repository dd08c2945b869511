import Runnel
import ShowcaseOptions
import ShowcaseTerminalUI
import ShowcaseTicker

extension Tab {
    static func ticker(_ options: TickerOptions, isPrinting: Bool) -> Tab {
        let model = options.makeViewModel(isPrinting: isPrinting)
        let view = TickerView(model: model)
        return Tab(title: "Ticker", screen: Screen(observing: model) { view }) {
            switch model.board.status {
            case .live: .pending
            case .finished: .success
            case .failed(let reason): .failure(reason)
            }
        }
    }
}

struct TickerView: View {
    private let model: TickerViewModel
    private let priceView: PriceView = PriceView()
    private let bag: CancellableBag = CancellableBag()

    init(model: TickerViewModel) {
        self.model = model
        model.lastTicks.bind(to: priceView.ticks).store(in: bag)
    }

    var body: Content {
        let board = model.board
        TextField("Buy above", text: Binding(model, \.buyThreshold))
        if let problem = model.buyThresholdProblem { Text(problem, .red) }
        TextField("Exchange rate", text: Binding(model, \.exchangeRate))
        if let problem = model.exchangeRateProblem { Text(problem, .red) }
        Spacer()
        Text("\(model.sourceLabel) · \(board.summary)", .dim)
        priceView
        if let caveat = board.caveat { Text(caveat, .yellow) }
        if board.status == .live, let latest = board.badLines.last { Text(latest.description, .yellow) }
        Spacer()
        let widths = Widths(board.sections.flatMap(\.rows))
        List("Prices", Line.all(of: board)) { $0.text(widths: widths) }
    }
}

/// Columns that cut nothing short, and line up the decimal points.
private struct Widths {
    let symbol: Int
    let wholePart: Int
    let price: Int
    let change: Int

    init(_ quotes: [Quote]) {
        symbol = quotes.map { Text($0.symbol).width }.max() ?? 0
        wholePart = quotes.map(\.wholeDigits).max() ?? 0
        price = wholePart + (quotes.map { $0.priceText.utf8.count - $0.wholeDigits }.max() ?? 0)
        change = max("-100.00%".count, quotes.max { $0.change < $1.change }?.changeText.count ?? 0)
    }
}

extension Quote {
    fileprivate var wholeDigits: Int { priceText.utf8.prefix { $0 != UInt8(ascii: ".") }.count }
}

/// The sections and, under them, the bad lines, which scroll with them.
private enum Line: Identifiable {
    case entry(ListEntry<Trend, String, Quote>)
    case badLine(String)

    static func all(of board: TickerBoard) -> [Line] {
        var reports = board.badLines.map(\.description)
        let omitted = board.badLineCount - reports.count
        if omitted > 0 { reports.insert("… and \(omitted) more, then:", at: reports.count - 1) }
        return board.sections.flatMap(\.entries).map(entry) + reports.map(badLine)
    }

    var id: AnyHashable {
        switch self {
        case .entry(let entry): entry.id
        case .badLine(let report): report
        }
    }

    func text(widths: Widths) -> Text {
        switch self {
        case .entry(.header(let title, _)):
            return Text(title, .bold)
        case .entry(.row(let quote)):
            let colors: [Trend: Style] = [.gainers: .green, .losers: .red]
            let cells: [Text] = [
                Text("  \(quote.symbol)").padded(to: widths.symbol + 2),
                (Text("").padded(to: widths.wholePart - quote.wholeDigits) + Text(quote.priceText)).padded(
                    to: widths.price),
                Text(quote.changeText, colors[quote.trend] ?? []).padded(to: widths.change, .trailing),
                Text(quote.signalsBuy ? "BUY" : "", [.bold, .yellow]).padded(to: 3),
                Text(quote.sparkline, .cyan),
            ]
            return cells.joined(separator: "  ")
        case .badLine(let report):
            return Text(report, .yellow)
        }
    }
}
