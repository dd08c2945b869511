import Runnel
import ShowcaseTicker

extension Tab {
    static func ticker(_ model: TickerViewModel) -> Tab {
        let view = TickerView(model: model)
        return Tab(screen: Screen(observing: model) { view }) {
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
        List("Prices", lines(of: board)) { $0.text() }
    }

    /// The sections and, under them, the bad lines, which scroll with them.
    private func lines(of board: TickerBoard) -> [Line] {
        let layout = Layout(board.sections.flatMap(\.rows))
        var reports = board.badLines.map(\.description)
        let omitted = board.badLineCount - reports.count
        if omitted > 0 { reports.insert("… and \(omitted) more, then:", at: reports.count - 1) }
        return board.sections.flatMap(\.entries).map { entry in Line(id: entry.id) { layout.text(of: entry) } }
            + reports.map { report in Line(id: report) { Text(report, .yellow) } }
    }
}

private struct Line: Identifiable {
    let id: AnyHashable
    let text: () -> Text
}

/// Columns that cut nothing short, and line up the decimal points.
private struct Layout {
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

    func text(of entry: ListEntry<Trend, String, Quote>) -> Text {
        switch entry {
        case .header(let title, _):
            return Text(title, .bold)
        case .row(let quote):
            let colors: [Trend: Style] = [.gainers: .green, .losers: .red]
            let cells: [Text] = [
                Text("  \(quote.symbol)").padded(to: symbol + 2),
                (Text("").padded(to: wholePart - quote.wholeDigits) + Text(quote.priceText)).padded(to: price),
                Text(quote.changeText, colors[quote.trend] ?? []).padded(to: change, .trailing),
                Text(quote.signalsBuy ? "BUY" : "", [.bold, .yellow]).padded(to: 3),
                Text(quote.sparkline, .cyan),
            ]
            return cells.joined(separator: "  ")
        }
    }
}

extension Quote {
    fileprivate var wholeDigits: Int { priceText.utf8.prefix { $0 != UInt8(ascii: ".") }.count }
}
