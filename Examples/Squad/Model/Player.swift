import Foundation

/// A member of the squad. Only the name is sure to be known.
package struct Player: Identifiable, Equatable, Sendable {
    /// Tells players apart, and stays the same across reloads, even where a file repeats an id or gives none.
    package struct ID: Hashable, Sendable {
        /// The id in the file.
        var given: String?
        /// How many earlier players have the same one.
        var occurrence: Int = 0
    }

    package var id: ID
    package var name: String
    package var number: Int?
    package var position: Position?
    package var country: String?
    /// As the file has it: reading `01/02/2003` as a date would mean guessing which part is the month.
    package var birthDate: String?
    /// In centimetres.
    package var height: Double?
    /// In kilograms.
    package var weight: Double?
    package var matches: Int?
    package var goals: Int?
    package var isFromAcademy: Bool?
    /// Kept as text, since few of a large squad's pictures are ever shown.
    var imageAddress: String?

    /// Where the player's picture is.
    package var imageURL: URL? { imageAddress.flatMap(URL.init(string:)) }
}
