import Foundation

/// Which players to list, and in what order.
public struct SquadQuery: Equatable, Sendable {
    var search: String
    var filter: SquadFilter
    var sort: SquadSort

    public init(search: String = "", filter: SquadFilter = .all, sort: SquadSort = .file) {
        self.search = search
        self.filter = filter
        self.sort = sort
    }
}

/// A part of the squad. The raw value is its name on the command line.
public enum SquadFilter: String, CaseIterable, Sendable {
    case all, goalkeepers, defenders, midfielders, forwards, academy

    /// Its name in a picker.
    public var title: String { rawValue.capitalized }

    func includes(_ player: Player) -> Bool {
        switch self {
        case .all: true
        case .goalkeepers: player.position?.line == .goal
        case .defenders: player.position?.line == .defence
        case .midfielders: player.position?.line == .midfield
        case .forwards: player.position?.line == .attack
        case .academy: player.isFromAcademy == true
        }
    }
}

/// An order of players. The raw value is its name on the command line.
public enum SquadSort: String, CaseIterable, Sendable {
    case file, name, number

    /// Its name in a picker.
    public var title: String { self == .file ? "File order" : rawValue.capitalized }
}
