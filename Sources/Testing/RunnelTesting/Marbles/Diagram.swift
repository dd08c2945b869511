import Runnel

/// A parsed marble string: which symbol stands at which tick.
struct Diagram: Equatable {
    struct Marble: Equatable {
        var tick: Int
        var symbol: Character
    }

    enum Kind {
        /// Values, then at most one `|` or `#`.
        case events
        /// `^`, then at most one `!`.
        case subscription
    }

    var marbles: [Marble] = []
}

extension Diagram {
    static let finish: Character = "|"
    static let failure: Character = "#"
    static let subscribe: Character = "^"
    static let unsubscribe: Character = "!"

    /// Whether `symbol` can stand for a value.
    static func isValue(_ symbol: Character) -> Bool {
        !symbol.isWhitespace && !"-()|#^!".contains(symbol)
    }

    /// Parses `text`. `objection` says why the caller has no meaning for a symbol, if it has none.
    init(_ text: String, of kind: Kind, objection: (Character) -> String? = { _ in nil }) throws(TestFailure) {
        var tick = 0
        var group: (offset: Int, firstMarble: Int)?
        for (offset, symbol) in text.enumerated() where !symbol.isWhitespace {
            var problem: String?
            switch (symbol, group) {
            case ("-", nil):
                tick += 1
            case ("(", nil):
                group = (offset, marbles.count)
            case (")", nil):
                problem = "there is no group to close"
            case (")", let open?):
                problem = open.firstMarble == marbles.count ? "the group is empty" : nil
                group = nil
                tick += 1
            case ("-", _), ("(", _):
                problem = "a group is one tick, so it cannot hold '\(symbol)'"
            default:
                problem = kind.objection(to: symbol, after: marbles.last?.symbol) ?? objection(symbol)
                marbles.append(Marble(tick: tick, symbol: symbol))
                tick += group == nil ? 1 : 0
            }
            if let problem { throw Self.malformed(text, at: offset, problem) }
        }
        if let group { throw Self.malformed(text, at: group.offset, "the group is never closed") }
        if kind == .subscription, marbles.isEmpty { throw Self.malformed(text, at: text.count, "there is no '^'") }
    }

    private static func malformed(_ text: String, at offset: Int, _ problem: String) -> TestFailure {
        TestFailure(
            .malformedDiagram(offset: offset),
            """
            The marble diagram is wrong at offset \(offset): \(problem).
                \(String(text.map { $0.isWhitespace ? " " : $0 }))
                \(String(repeating: " ", count: offset))^
            """)
    }

    /// What stands at `tick`, as a marble string writes it.
    func column(at tick: Int) -> String {
        let symbols = marbles.filter { $0.tick == tick }.map(\.symbol)
        return symbols.count > 1 ? "(\(String(symbols)))" : String(symbols.first ?? "-")
    }
}

extension Diagram.Kind {
    fileprivate func objection(to symbol: Character, after previous: Character?) -> String? {
        switch (self, previous, symbol) {
        case (.events, Diagram.finish, _), (.events, Diagram.failure, _):
            "nothing can follow the completion"
        case (.events, _, Diagram.subscribe), (.events, _, Diagram.unsubscribe):
            "'\(symbol)' belongs in a subscription diagram"
        case (.events, _, _), (.subscription, nil, Diagram.subscribe),
            (.subscription, Diagram.subscribe, Diagram.unsubscribe):
            nil
        case (.subscription, _, _):
            "a subscription is one '^' and then at most one '!'"
        }
    }
}
