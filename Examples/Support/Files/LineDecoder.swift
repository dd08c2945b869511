import Foundation

/// Turns a stream of bytes into lines, wherever its chunks happen to break.
///
/// It reads the encodings that `String(savedText:)` reads, and lines that end in LF, CRLF or CR. Blank lines are kept,
/// so that a caller can count line numbers.
public struct LineDecoder: Sendable {
    /// The most bytes kept of one line. A longer line is cut there and ends in "…", so memory stays bounded.
    static let maximumLineLength: Int = 65_536

    private static let lineFeed: UInt32 = 0x0A
    private static let carriageReturn: UInt32 = 0x0D

    private var encoding: SavedEncoding?
    /// Too few bytes to tell the encoding, or to make a whole code unit.
    private var unread: Data = Data()
    private var line: Data = Data()
    private var isLineCut: Bool = false
    private var followsCarriageReturn: Bool = false

    public init() {}

    /// The lines that `chunk` completes.
    public mutating func lines(from chunk: Data) -> [String] {
        unread.append(chunk)
        return encoding == nil && unread.count < SavedEncoding.sampleLength ? [] : completedLines()
    }

    /// The lines that are left when the stream ends.
    public mutating func finish() -> [String] {
        let lines = completedLines()
        guard let encoding, !line.isEmpty else { return lines }
        return lines + [takeLine(encoding)]
    }

    private mutating func completedLines() -> [String] {
        let encoding = self.encoding ?? SavedEncoding(detectingIn: unread)
        let bytes = unread.dropFirst(self.encoding == nil ? encoding.markLength : 0)
        let end = bytes.count - bytes.count % encoding.unitWidth
        self.encoding = encoding
        unread = Data(bytes.dropFirst(end))

        return bytes.withUnsafeBytes { buffer in
            var lines: [String] = []
            var start = 0
            var offset = 0
            while offset < end {
                let unit = encoding.unit(at: offset, in: buffer)
                if unit == Self.lineFeed || unit == Self.carriageReturn {
                    extendLine(with: buffer[start..<offset])
                    if !(unit == Self.lineFeed && followsCarriageReturn) { lines.append(takeLine(encoding)) }
                    start = offset + encoding.unitWidth
                }
                followsCarriageReturn = unit == Self.carriageReturn
                offset += encoding.unitWidth
            }
            extendLine(with: buffer[start..<end])
            return lines
        }
    }

    private mutating func extendLine(with bytes: Slice<UnsafeRawBufferPointer>) {
        let room = Self.maximumLineLength - line.count
        if bytes.count > room { isLineCut = true }
        line.append(contentsOf: UnsafeRawBufferPointer(rebasing: bytes.prefix(room)))
    }

    private mutating func takeLine(_ encoding: SavedEncoding) -> String {
        let text = encoding.text(from: line) + (isLineCut ? "…" : "")
        line.removeAll(keepingCapacity: true)
        isLineCut = false
        return text
    }
}
