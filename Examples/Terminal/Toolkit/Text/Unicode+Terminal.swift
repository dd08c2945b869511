extension StringProtocol {
    var columns: Int { isPlainASCII ? utf8.count : reduce(0) { $0 + $1.columns } }

    /// The text with tabs and line breaks as spaces, and anything else that a terminal would obey as "�".
    var printable: String {
        if isPlainASCII { return String(self) }
        return String(String.UnicodeScalarView(unicodeScalars.map { $0.isControl ? $0.standIn : $0 }))
    }

    private var isPlainASCII: Bool { utf8.allSatisfy { $0 >= 0x20 && $0 < 0x7F } }
}

extension Character {
    /// Worked out here because `wcwidth` depends on the locale, which is often unset.
    var columns: Int {
        let base = unicodeScalars[unicodeScalars.startIndex]
        if base.properties.isEmojiPresentation || base.properties.isEmoji && unicodeScalars.contains("\u{FE0F}") {
            return 2
        }
        return unicodeScalars.reduce(0) { $0 + $1.columns }
    }
}

extension Unicode.Scalar {
    /// Includes the marks that reverse the direction of what follows them.
    fileprivate var isControl: Bool {
        properties.isBidiControl
            || [.control, .lineSeparator, .paragraphSeparator].contains(properties.generalCategory)
    }

    fileprivate var standIn: Unicode.Scalar { properties.isWhitespace ? " " : "\u{FFFD}" }

    fileprivate var columns: Int {
        if [.nonspacingMark, .enclosingMark, .format].contains(properties.generalCategory) { return 0 }
        switch value {
        case 0x1160...0x11FF:  // The vowel and the last consonant of a Hangul syllable.
            return 0
        case 0x1100...0x115F, 0x2E80...0x303E, 0x3041...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F,
            0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x20000...0x3FFFD:
            return 2
        default:
            return 1
        }
    }
}
