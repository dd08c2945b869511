import Foundation
import ShowcaseSupport

/// Reads a squad from JSON: `{"players": [{"name": …}, …]}`, or the bare list.
enum SquadFormat {
    /// `JSONDecoder` indexes every value before it reads one. A file of full players reaches the size limit first.
    static let valueLimit: Int = 10_000_000

    /// - Parameters:
    ///   - text: The JSON. Comments and trailing commas are allowed, since people edit these files by hand.
    ///   - origin: What to call the text in an error.
    static func players(in text: String, from origin: String, valueLimit: Int = valueLimit) throws -> [Player] {
        let refusal: (String) -> Problem = { Problem("“\(origin)” is not a squad file. \($0)") }
        guard !text.allSatisfy(\.isWhitespace) else { throw refusal("It is empty.") }
        guard !hasMoreValues(text, than: valueLimit) else { throw refusal("It has over \(valueLimit) values.") }
        do {
            return try decode(Data(text.utf8))
        } catch let problem as Problem {
            throw refusal(problem.message)
        } catch DecodingError.dataCorrupted {
            throw refusal(syntaxFault(in: text))
        } catch is DecodingError {
            throw refusal("It has no “players” list.")
        }
    }

    /// Every value but the outermost follows a comma or an opening bracket.
    private static func hasMoreValues(_ text: String, than limit: Int) -> Bool {
        text.withCString { start in
            var (place, count) = (start, 0)
            while count <= limit, let next = strpbrk(place, ",[{") {
                (place, count) = (UnsafePointer(next + 1), count + 1)
            }
            return count > limit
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

    /// On Linux `JSONDecoder` does not say what is wrong, but `JSONSerialization` does, and at which byte.
    private static func syntaxFault(in text: String) -> String {
        let json = Data(text.utf8)
        guard case .failure(let error) = Result(catching: { try JSONSerialization.jsonObject(with: json) }),
            let report = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
        else { return "It is not valid JSON." }
        let fault = report.wholeMatch(of: /(.+) around character (\d+)\.|(.+ end of file) during JSON parse\./)
        guard let fault, let reason = fault.1 ?? fault.3 else { return report }
        let offset = fault.2.flatMap { Int($0) } ?? json.count

        // It knows no comments, so where it has stopped at one they are blanked and it is asked again.
        if json.dropFirst(offset).first == UInt8(ascii: "/") {
            let blanked = text.replacing(/"(?:[^"\\]|\\.)*+"?|\/\/.*|\/\*(?s:.*?)(?:\*\/|\z)/) {
                $0.0.first == "/" ? String($0.0.map { $0.isNewline ? $0 : " " }) : String($0.0)
            }
            if blanked != text { return syntaxFault(in: blanked) }
        }
        let lines = String(decoding: json.prefix(offset), as: UTF8.self)
            .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return "At line \(lines.count), column \(lines[lines.count - 1].count + 1): \(reason.lowercased())."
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
