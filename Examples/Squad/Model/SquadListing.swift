import Foundation
import Runnel
import ShowcaseSupport

/// What the squad's list shows. Its parts change together.
public struct SquadListing: Sendable {
    /// The rows.
    public let players: [Player]
    public let isLoading: Bool
    /// Why the squad could not be loaded. The rows, if any, are then those of the load before.
    public let failure: String?
    /// How the list stands, in a line: "Loading…", "3 of 24 players", or why there is no row.
    public let summary: String

    /// The title of the button that calls `reload()`.
    public var reloadTitle: String { failure == nil ? "Reload" : "Retry" }

    init(of squad: Loadable<Squad>, for query: SquadQuery) {
        players = squad.value?.players(matching: query) ?? []
        isLoading = squad.isLoading
        failure = squad.failure?.localizedDescription
        summary =
            isLoading ? "Loading…" : Self.summary(count: players.count, of: squad.value?.players.count, for: query)
    }

    private static func summary(count: Int, of total: Int?, for query: SquadQuery) -> String {
        guard let total else { return "The squad could not be loaded." }
        guard total > 0 else { return "The squad has no players." }
        guard count > 0 else {
            let search = query.search.trimmingCharacters(in: .whitespacesAndNewlines)
            let members = [.all: "players", .academy: "academy players"][query.filter] ?? query.filter.rawValue
            return search.isEmpty ? "No \(members) in this squad." : "No \(members) match “\(search)”."
        }
        let whole = total.counting("player")
        return count == total ? whole : "\(count) of \(whole)"
    }
}
