import Foundation
import ShowcaseSupport

/// The players, prepared for searching: names are folded and sorted once, so that a query is a single pass.
public struct Squad: Sendable {
    /// In the order of the file.
    let players: [Player]

    private let searchKeys: [String]
    private let orderByName: [Int]
    private let orderByNumber: [Int]

    /// - Complexity: O(*n* log *n*).
    init(players: [Player]) {
        self.players = players
        searchKeys = players.map(\.name.searchKey)
        orderByName = Self.order(by: searchKeys)
        orderByNumber = Self.order(by: players.map { $0.number ?? .max })
    }

    /// - Complexity: O(*n*).
    subscript(id: Player.ID) -> Player? {
        players.first { $0.id == id }
    }

    /// The players whose name holds the search, whatever its case, accents and surrounding spaces.
    ///
    /// Players that tie stay in file order, and those without a number come last in number order.
    ///
    /// - Complexity: O(*n*).
    func players(matching query: SquadQuery) -> [Player] {
        let search = query.search.searchKey
        let order: [Int] =
            switch query.sort {
            case .file: Array(players.indices)
            case .name: orderByName
            case .number: orderByNumber
            }
        return order.compactMap { index in
            // `strstr` is several times quicker than `contains`, and finds a Hangul syllable that is half typed.
            let isMatch = query.filter.includes(players[index]) && strstr(searchKeys[index], search) != nil
            return isMatch ? players[index] : nil
        }
    }

    private static func order(by keys: [some Comparable]) -> [Int] {
        keys.indices.sorted { keys[$0] < keys[$1] }
    }
}
