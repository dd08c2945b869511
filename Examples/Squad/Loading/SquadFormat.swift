import Foundation

/// Reads a squad from JSON: `{"players": [{"name": …}, …]}`, or the bare list.
enum SquadFormat {
    /// - Parameters:
    ///   - text: The JSON. Comments and trailing commas are allowed, since people edit these files by hand.
    ///   - origin: What to call the text in an error.
    static func players(in text: String, from origin: String) throws -> [Player] {
        guard !text.allSatisfy(\.isWhitespace) else { throw SquadFormatError(origin: origin, problem: "It is empty.") }
        do {
            return try decode(Data(text.utf8))
        } catch let problem as PlayerRecord.Problem {
            throw SquadFormatError(origin: origin, problem: problem.description)
        } catch DecodingError.dataCorrupted {
            let fault = JSONFaultFinder.firstFault(in: text) ?? "It is not valid JSON."
            throw SquadFormatError(origin: origin, problem: fault)
        } catch is DecodingError {
            throw SquadFormatError(origin: origin, problem: "It has no “players” list.")
        }
    }

    /// Plain JSON is tried first, since Foundation's JSON5 refuses some of it, such as `\u0000`.
    private static func decode(_ json: Data) throws -> [Player] {
        let decoder = JSONDecoder()
        do {
            return try decoder.decode(Document.self, from: json).players
        } catch DecodingError.dataCorrupted {
            decoder.allowsJSON5 = true
            return try decoder.decode(Document.self, from: json).players
        }
    }

    private struct Document: Decodable {
        private enum CodingKeys: CodingKey {
            case players
        }

        var players: [Player] = []

        init(from decoder: any Decoder) throws {
            var list =
                try (try? decoder.unkeyedContainer())
                ?? decoder.container(keyedBy: CodingKeys.self).nestedUnkeyedContainer(forKey: .players)
            var positions: [String: Position] = [:]
            var occurrences: [String?: Int] = [:]
            while !list.isAtEnd {
                try Task.checkCancellation()
                var player = try PlayerRecord(nextIn: &list).player(knownPositions: &positions)
                player.id.occurrence = occurrences[player.id.given, default: 0]
                occurrences[player.id.given] = player.id.occurrence + 1
                players.append(player)
            }
        }
    }
}

/// Why some text is not a squad.
struct SquadFormatError: LocalizedError, Equatable {
    let origin: String
    let problem: String

    var errorDescription: String? { "“\(origin)” is not a squad file. \(problem)" }
}
