import Runnel

/// Something that happened, to be held against a marble.
struct Occurrence {
    /// The time since the diagram's first tick.
    let time: AnyScheduler.Stride

    /// Every symbol that stands for the event. There may be none.
    let symbols: [Character]

    /// What the event was, where its symbol does not say.
    var detail: String?

    var symbol: Character { symbols.first ?? "?" }
}

/// Holds what happened against a diagram, and draws the two if they differ.
struct Comparison {
    /// How many ticks are drawn on each side of the first difference.
    private static let reach: Int = 40

    let expected: Diagram
    let actual: [Occurrence]
    let tickLength: AnyScheduler.Stride

    func verify(_ subject: String) throws(TestFailure) {
        let marbles = expected.marbles
        let agreed = zip(marbles, actual).prefix { marble, event in
            place(of: event) == (marble.tick, 0) && event.symbols.contains(marble.symbol)
        }.count
        guard agreed < max(marbles.count, actual.count) else { return }

        let (wanted, got) = (marbles.dropFirst(agreed).first, actual.dropFirst(agreed).first)
        let tick = min(wanted?.tick ?? .max, got.map { place(of: $0).tick } ?? .max)
        let wantedText = wanted.map { "'\($0.symbol)' at tick \($0.tick)" } ?? "nothing more"
        throw TestFailure(
            .mismatch,
            """
            \(subject): expected \(wantedText), got \(got.map(describe) ?? "nothing more").
            \(drawing(marking: tick, agreed: agreed))
            """)
    }

    private func place(of event: Occurrence) -> (tick: Int, lateness: Int64) {
        let (tick, lateness) = event.time.nanoseconds.quotientAndRemainder(dividingBy: tickLength.nanoseconds)
        return (Int(clamping: tick), lateness)
    }

    private func describe(_ event: Occurrence) -> String {
        let (tick, lateness) = place(of: event)
        let time =
            lateness == 0 ? "at tick \(tick)" : "\(AnyScheduler.Stride(nanoseconds: lateness)) after tick \(tick)"
        return "'\(event.symbol)'\(event.detail.map { " (\($0))" } ?? "") \(time)"
    }

    private func drawing(marking tick: Int, agreed: Int) -> String {
        // One value may go by several symbols, so the part that agrees is drawn as the test wrote it.
        let rest = actual.dropFirst(agreed).map { Diagram.Marble(tick: place(of: $0).tick, symbol: $0.symbol) }
        let observed = Diagram(marbles: expected.marbles.prefix(agreed) + rest)
        let lastTick = max(expected.marbles.last?.tick ?? 0, observed.marbles.last?.tick ?? 0)
        let ticks = max(tick - Self.reach, 0)...tick + min(lastTick - tick, Self.reach)

        let (before, after) = (ticks.lowerBound > 0 ? "…" : "", ticks.upperBound < lastTick ? "…" : "")
        var (top, bottom, marker) = ("expected  " + before, "actual    " + before, "")
        for current in ticks {
            if current == tick { marker = String(repeating: " ", count: top.count) + "^ first difference" }
            let columns = (expected.column(at: current), observed.column(at: current))
            top += columns.0 + String(repeating: " ", count: max(columns.1.count - columns.0.count, 0))
            bottom += columns.1 + String(repeating: " ", count: max(columns.0.count - columns.1.count, 0))
        }
        return [top + after, bottom + after, marker].map { "    " + $0 }.joined(separator: "\n")
    }
}
