/// Turns a terminal's bytes into keys, wherever the reads happen to split them.
struct KeyDecoder {
    private var pending: [UInt8] = []
    private var isPasting: Bool = false

    mutating func keys(from bytes: some Sequence<UInt8>) -> [Key] {
        bytes.compactMap { key(after: $0) }
    }

    /// Call when input has paused: only the pause tells the Esc key from the start of a sequence.
    mutating func keyAfterPause() -> Key? {
        guard !isPasting, pending.first == Self.escape else { return nil }
        return takePending() == [Self.escape] ? .escape : nil
    }

    private mutating func key(after byte: UInt8) -> Key? {
        if isPasting { return paste(after: byte) }
        if pending.first == Self.escape, byte != Self.escape { return sequence(after: byte) }
        let isContinuation = byte & 0xC0 == 0x80
        let interrupted = isContinuation ? [] : takePending()
        switch byte {
        case Self.escape:
            pending = [byte]
            return interrupted == [Self.escape] ? .escape : nil
        case 0x0A, 0x0D: return .enter
        case 0x09: return .tab
        case 0x08, 0x7F: return .backspace
        case 0x01...0x1A: return .control(Character(Unicode.Scalar(byte + 0x60)))
        case ..<0x20: return nil
        default:
            pending.append(byte)
            // The leading ones of a character's first byte count its bytes.
            return pending.count < (~pending[0]).leadingZeroBitCount ? nil : Self.text(takePending())
        }
    }

    private mutating func sequence(after byte: UInt8) -> Key? {
        pending.append(byte)
        let name = String(decoding: pending.dropFirst(), as: UTF8.self)
        let isParameter = pending.count > 2 && (0x20..<0x40).contains(byte)
        if isParameter || ["[", "O", "[["].contains(name) { return nil }
        pending = []
        isPasting = name == "[200~"
        return Self.sequences[name]
    }

    private mutating func paste(after byte: UInt8) -> Key? {
        pending.append(byte)
        guard byte == Self.endOfPaste.last, pending.suffix(Self.endOfPaste.count) == Self.endOfPaste else { return nil }
        isPasting = false
        return Self.text(takePending().dropLast(Self.endOfPaste.count))
    }

    private mutating func takePending() -> [UInt8] {
        defer { pending = [] }
        return pending
    }

    /// Joins lines with spaces, and drops the line break that copying so often picks up at the end.
    private static func text(_ bytes: [UInt8]) -> Key {
        .text(
            String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline).joined(separator: " ").printable)
    }

    private static let escape: UInt8 = 0x1B
    private static let endOfPaste: ArraySlice<UInt8> = ArraySlice("\u{1B}[201~".utf8)

    /// As sent by xterm, tmux, rxvt and the Linux console.
    private static let sequences: [String: Key] = [
        "[A": .up, "[B": .down, "[C": .right, "[D": .left, "OA": .up, "OB": .down, "OC": .right, "OD": .left,
        "[H": .home, "OH": .home, "[1~": .home, "[7~": .home, "[F": .end, "OF": .end, "[4~": .end, "[8~": .end,
        "[3~": .delete, "[5~": .pageUp, "[6~": .pageDown, "[Z": .backTab,
        "OP": .function(1), "OQ": .function(2), "OR": .function(3), "OS": .function(4), "[15~": .function(5),
        "[11~": .function(1), "[12~": .function(2), "[13~": .function(3), "[14~": .function(4), "[17~": .function(6),
        "[[A": .function(1), "[[B": .function(2), "[[C": .function(3), "[[D": .function(4), "[[E": .function(5),
    ]
}
