import Foundation

/// Text reduced to what matters for searching and sorting: no case, no accents, single spaces and none at the ends.
///
/// Make one for each item when it is loaded; comparing keys is then a matter of bytes.
package struct SearchKey: Hashable, Comparable, Sendable {
    /// A C string, since the C library searches and compares quickly even in a debug build.
    private let bytes: [UInt8]

    package init(_ text: some StringProtocol) {
        let plain = text.utf8.allSatisfy { $0 < 0x80 } ? String(text) : Self.withoutAccents(text)
        var bytes: [UInt8] = []
        bytes.reserveCapacity(plain.utf8.count)
        for byte in plain.lowercased().utf8 {
            if byte > Self.space {
                bytes.append(byte)
            } else if bytes.last ?? Self.space != Self.space {
                bytes.append(Self.space)
            }
        }
        if bytes.last == Self.space { bytes.removeLast() }
        self.bytes = bytes + [0]
    }

    package var isEmpty: Bool { bytes[0] == 0 }

    /// Every key contains the empty key.
    package func contains(_ other: SearchKey) -> Bool {
        strstr(bytes, other.bytes) != nil
    }

    package func hasPrefix(_ other: SearchKey) -> Bool {
        bytes.starts(with: other.bytes.dropLast())
    }

    package static func < (left: SearchKey, right: SearchKey) -> Bool {
        strcmp(left.bytes, right.bytes) < 0
    }

    private static let space: UInt8 = UInt8(ascii: " ")

    /// Letters that Unicode does not split into a base and an accent, as people type them on a plain keyboard.
    private static let spellings: [Unicode.Scalar: String] = [
        "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h",
        "ς": "σ",
        "’": "'", "‘": "'",
    ]

    private static func withoutAccents(_ text: some StringProtocol) -> String {
        var result = ""
        for scalar in text.decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars {
            if scalar.isASCII {
                result.unicodeScalars.append(scalar)
            } else if !("\u{300}"..."\u{36F}").contains(scalar) {
                result += spellings[scalar] ?? String(scalar)
            }
        }
        return result
    }
}
