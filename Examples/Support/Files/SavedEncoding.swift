import Foundation

/// How an editor or a spreadsheet turned some text into bytes, as told by the first four of them.
struct SavedEncoding: Sendable {
    /// The bytes in a code unit: 1, 2 or 4.
    let unitWidth: Int
    let isBigEndian: Bool
    /// The bytes that a byte-order mark takes up before the text.
    let markLength: Int

    /// The number of bytes that is enough to tell any encoding.
    static let sampleLength: Int = 4

    init(detectingIn bytes: Data) {
        let start = Array(bytes.prefix(Self.sampleLength))
        let isZero = start.map { $0 == 0 }
        // Without a mark, the zero bytes around a first Latin letter give the wide encodings away.
        (unitWidth, isBigEndian, markLength) =
            if start.starts(with: [0xEF, 0xBB, 0xBF]) {
                (1, false, 3)
            } else if start == [0xFF, 0xFE, 0, 0] {
                (4, false, 4)
            } else if start == [0, 0, 0xFE, 0xFF] {
                (4, true, 4)
            } else if start.starts(with: [0xFF, 0xFE]) {
                (2, false, 2)
            } else if start.starts(with: [0xFE, 0xFF]) {
                (2, true, 2)
            } else if isZero == [false, true, true, true] {
                (4, false, 0)
            } else if isZero == [true, true, true, false] {
                (4, true, 0)
            } else if isZero.starts(with: [false, true]) {
                (2, false, 0)
            } else if isZero.starts(with: [true, false]) {
                (2, true, 0)
            } else {
                (1, false, 0)
            }
    }

    /// The code unit that starts at `offset`.
    func unit(at offset: Int, in bytes: UnsafeRawBufferPointer) -> UInt32 {
        switch unitWidth {
        case 1:
            return UInt32(bytes[offset])
        case 2:
            let unit = bytes.loadUnaligned(fromByteOffset: offset, as: UInt16.self)
            return UInt32(isBigEndian ? unit.bigEndian : unit.littleEndian)
        default:
            let unit = bytes.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
            return isBigEndian ? unit.bigEndian : unit.littleEndian
        }
    }

    /// The text in `bytes`, which hold no byte-order mark. Damaged units of a wide encoding become U+FFFD.
    func text(from bytes: Data) -> String {
        guard unitWidth > 1 else { return Self.text(fromNarrow: bytes) }
        let whole = bytes.prefix(bytes.count - bytes.count % unitWidth)
        let encoding: String.Encoding =
            unitWidth == 2
            ? (isBigEndian ? .utf16BigEndian : .utf16LittleEndian)
            : (isBigEndian ? .utf32BigEndian : .utf32LittleEndian)
        return String(data: whole, encoding: encoding) ?? repairedText(fromWide: whole)
    }

    private func repairedText(fromWide bytes: Data) -> String {
        let units = bytes.withUnsafeBytes { buffer in
            stride(from: 0, to: buffer.count, by: unitWidth).map { unit(at: $0, in: buffer) }
        }
        return unitWidth == 2
            ? String(decoding: units.map { UInt16($0) }, as: UTF16.self) : String(decoding: units, as: UTF32.self)
    }

    /// UTF-8, or else Windows-1252. The choice is made line by line, since a file edited on two systems holds both.
    private static func text(fromNarrow bytes: Data) -> String {
        if let text = String(data: bytes, encoding: .utf8) { return text }
        return bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            .map { line in
                String(data: line, encoding: .utf8) ?? String(data: line, encoding: .windowsCP1252)
                    ?? String(String.UnicodeScalarView(line.map(Unicode.Scalar.init)))
            }
            .joined(separator: "\n")
    }
}

extension String {
    /// Reads text however it was saved: as UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or as
    /// Windows-1252. Line ends stay as they are.
    public init(savedText bytes: Data) {
        let encoding = SavedEncoding(detectingIn: bytes)
        self = encoding.text(from: bytes.dropFirst(encoding.markLength))
    }
}
