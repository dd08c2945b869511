#if GTK
import Foundation
import RunnelGTK
import ShowcaseTicker

@MainActor
func tickerScreen(_ model: TickerViewModel) -> GTKWidget {
    let threshold = GTKEntry(gtk_entry_new()).focusedWhenShown()
    let rate = GTKEntry(gtk_entry_new())
    threshold.text.bind(to: model, \.buyThreshold).store(in: threshold.bag)
    rate.text.bind(to: model, \.exchangeRate).store(in: rate.bag)
    let thresholdProblem = model.publisher(observing: \.buyThresholdProblem)
    let rateProblem = model.publisher(observing: \.exchangeRateProblem)

    let price = PriceView()
    model.lastTicks.bind(to: price.ticks).store(in: price.widget.bag)

    let board = model.$board
    let list = GTKSectionedListView<Trend, String, Quote>(
        gtk_list_view_new(nil, nil), header: { label($0).styled("strong", "small") }, row: quoteRow)
    board.map(\.sections).bind(to: list.sections).store(in: list.bag)

    return column(
        spacing: 12,
        row(
            spacing: 8,
            caption("_Buy above", for: threshold), amount(threshold, problem: thresholdProblem),
            caption("Exchange _rate", for: rate).with("margin-start", 8), amount(rate, problem: rateProblem),
            price.widget.expanding().aligned(GTK_ALIGN_END).owning(price)),
        note(thresholdProblem.map { $0.map { "Buy above: \($0)" } }).styled("problem", "small"),
        note(rateProblem.map { $0.map { "Exchange rate: \($0)" } }).styled("problem", "small"),
        price.failure,
        banner(board.map(\.caveat)),
        listCard(list.named("Prices"), placeholder: board.map { $0.sections.isEmpty ? "No prices." : nil }),
        badLines(of: board),
        row(
            spacing: 8,
            label(model.sourceLabel).truncating().styled("dim-label", "small").expanding(),
            label(board.map(\.summary)).styled("dim-label", "small", "figures"))
    )
    .styled("screen").owning(model)
}

@MainActor
private func amount(_ entry: GTKEntry, problem: AnyPublisher<String?, Never>) -> GTKWidget {
    entry.with("width-chars", 8).with("max-width-chars", 8).with("input-purpose", GTK_INPUT_PURPOSE_NUMBER)
        .styled("error", while: problem.map { $0 != nil })
}

@MainActor
private func quoteRow(_ quote: AnyPublisher<Quote, Never>) -> GTKWidget {
    let trend = row(
        spacing: 18,
        drawing(of: quote.map(\.levels), draw: drawSparkline).with("content-width", 180).with("content-height", 22)
            .named("Recent prices"),
        label(quote.map(\.changeText)).figure(width: 10))
    return row(
        spacing: 18,
        label(quote.map(\.symbol)).truncating().styled("strong").expanding(),
        label("BUY").styled("badge", "strong").with("valign", GTK_ALIGN_CENTER).shown(while: quote.map(\.signalsBuy)),
        label(quote.map(\.priceText)).figure(width: 10),
        trend.styled("gain", while: quote.map { $0.trend == .gainers }).styled(
            "loss", while: quote.map { $0.trend == .losers }))
}

@MainActor
private func drawSparkline(of levels: [Double], on canvas: Canvas) {
    let inset: Double = 3
    let step = (canvas.width - 2 * inset) / Double(max(levels.count - 1, 1))
    let points = levels.enumerated().map { index, level in
        CGPoint(
            x: canvas.width - inset - step * Double(levels.count - 1 - index),
            y: inset + (1 - level) * (canvas.height - 2 * inset))
    }
    guard let first = points.first, let last = points.last else { return }
    let floor = [CGPoint(x: last.x, y: canvas.height), CGPoint(x: first.x, y: canvas.height)]
    canvas.fill(points + floor, in: canvas.foreground, opacity: 0.12)
    canvas.stroke(through: points, in: canvas.foreground, lineWidth: 1.5)
    canvas.dot(at: last, radius: 2.5, in: canvas.foreground)
}

@MainActor
private func badLines(of board: some Publisher<TickerBoard, Never>) -> GTKWidget {
    let reports = label(board.map { $0.badLines.map(\.description).joined(separator: "\n") }).wrapping()
    return scrolling(reports.with("yalign", 0.0).styled("problem", "small"))
        .with("vexpand", false).with("propagate-natural-height", true).with("max-content-height", 72)
        .named("Bad lines").shown(while: board.map { !$0.badLines.isEmpty })
}
#endif
