import Runnel

/// A source's diagram, with each symbol replaced by what it stands for.
struct Script<Output, Failure: Error> {
    private(set) var values: [(tick: Int, value: Output)] = []
    private(set) var end: (tick: Int, completion: Subscribers.Completion<Failure>)?

    init(_ text: String, values table: [Character: Output], failure: Failure?) throws(TestFailure) {
        func value(for symbol: Character) -> Output? {
            table.isEmpty && Output.self == String.self ? String(symbol) as? Output : table[symbol]
        }
        let diagram = try Diagram(text, of: .events) { symbol in
            switch symbol {
            case Diagram.finish: nil
            case Diagram.failure: failure == nil ? "'#' needs the argument 'failure'" : nil
            default: value(for: symbol) == nil ? "'\(symbol)' is not among the values" : nil
            }
        }
        for marble in diagram.marbles {
            if Diagram.isValue(marble.symbol), let value = value(for: marble.symbol) {
                values.append((marble.tick, value))
            } else if marble.symbol == Diagram.failure, let failure {
                end = (marble.tick, .failure(failure))
            } else {
                end = (marble.tick, .finished)
            }
        }
    }
}
