import Foundation

extension StringProtocol {
    /// With single spaces between the words, and none at the ends.
    public var singleSpaced: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }

    /// The text reduced to what matters for searching and sorting: no case, no accents and single spaces.
    public var searchKey: String {
        if utf8.allSatisfy({ $0 < 0x80 }) { return lowercased().singleSpaced }
        let key = decomposedStringWithCompatibilityMapping.singleSpaced
            .folding(options: [.caseInsensitive, .diacriticInsensitive], locale: nil)
        // Folding leaves the likes of ø and ł. Spelling those out is slow, so it is done only where some may be left.
        if key.utf8.allSatisfy({ $0 < 0x80 }) { return key }
        let spelledOut = key.applyingTransform(StringTransform("Latin-ASCII"), reverse: false) ?? key
        return spelledOut.decomposedStringWithCanonicalMapping
    }
}
