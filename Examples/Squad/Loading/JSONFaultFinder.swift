/// Finds the place where some text stops being JSON, which `JSONDecoder` reports only on Apple's platforms.
///
/// It lets comments and trailing commas pass, as the squad format does.
struct JSONFaultFinder {
    private struct Fault: Error {
        let expected: String
    }

    private static let maximumDepth: Int = 64

    private let bytes: [UInt8]
    private var index: Int = 0

    /// The first fault in `text`, as a sentence that gives its line and column.
    static func firstFault(in text: String) -> String? {
        var finder = JSONFaultFinder(bytes: Array(text.utf8))
        do {
            try finder.skipValue(depth: 0)
            finder.skipBlanks()
            return finder.next == nil ? nil : finder.describe(Fault(expected: "the end of the text"))
        } catch {
            return finder.describe(error)
        }
    }

    private var next: Unicode.Scalar? { index < bytes.count ? Unicode.Scalar(bytes[index]) : nil }

    private func describe(_ fault: Fault) -> String {
        var (line, column, offset) = (1, 1, 0)
        while offset < index {
            switch bytes[offset] {
            case 0x0A where offset > 0 && bytes[offset - 1] == 0x0D: break
            case 0x0A, 0x0D: (line, column) = (line + 1, 1)
            case let byte: if !UTF8.isContinuation(byte) { column += 1 }
            }
            offset += 1
        }
        let found = String(decoding: bytes[index...].prefix(4), as: UTF8.self).first
            .map { $0.isNewline ? "the line ends" : "found “\($0)”" }
        return "At line \(line), column \(column): expected \(fault.expected), but \(found ?? "the text ends")."
    }

    private mutating func skipValue(depth: Int) throws(Fault) {
        skipBlanks()
        guard depth < Self.maximumDepth else { throw Fault(expected: "at most \(Self.maximumDepth) levels of nesting") }
        if take("{") {
            try skipMembers(until: "}", depth: depth + 1)
        } else if take("[") {
            try skipMembers(until: "]", depth: depth + 1)
        } else if take("\"") {
            try skipRestOfString()
        } else {
            let word = bytes[index...].prefix { $0 > 0x20 && !",:]}/\"".utf8.contains($0) }
            let text = String(decoding: word, as: UTF8.self)
            guard Double(text) != nil || ["true", "false", "null"].contains(text) else {
                throw Fault(expected: "a value")
            }
            index += word.count
        }
    }

    private mutating func skipMembers(until closer: Unicode.Scalar, depth: Int) throws(Fault) {
        repeat {
            skipBlanks()
            if take(closer) { return }
            if closer == "}" {
                guard take("\"") else { throw Fault(expected: "a name in double quotes") }
                try skipRestOfString()
                skipBlanks()
                guard take(":") else { throw Fault(expected: "“:”") }
            }
            try skipValue(depth: depth)
            skipBlanks()
        } while take(",")
        guard take(closer) else { throw Fault(expected: "“,” or “\(closer)”") }
    }

    private mutating func skipRestOfString() throws(Fault) {
        while index < bytes.count, bytes[index] >= 0x20 {
            if take("\"") { return }
            if take("\\") { try skipEscape() } else { index += 1 }
        }
        throw Fault(expected: "a closing quote")
    }

    private mutating func skipEscape() throws(Fault) {
        if "\"\\/bfnrt".unicodeScalars.contains(where: { take($0) }) { return }
        let digits = String(decoding: bytes[index...].dropFirst().prefix(4), as: UTF8.self)
        guard next == "u", digits.utf8.count == 4, let unit = UInt16(digits, radix: 16) else {
            throw Fault(expected: "an escape such as \\n, \\\\ or \\u00e9")
        }
        index += 5
        if UTF16.isLeadSurrogate(unit), next != "\\" { throw Fault(expected: "the second half of a \\u pair") }
    }

    private mutating func skipBlanks() {
        while index < bytes.count {
            switch bytes[index] {
            case 0x20, 0x09, 0x0A, 0x0D:
                index += 1
            case 0x2F where bytes[index...].starts(with: "//".utf8):
                index = bytes[index...].firstIndex { $0 == 0x0A || $0 == 0x0D } ?? bytes.count
            case 0x2F where bytes[index...].starts(with: "/*".utf8):
                index = bytes[(index + 2)...].firstRange(of: "*/".utf8)?.upperBound ?? bytes.count
            default:
                return
            }
        }
    }

    private mutating func take(_ mark: Unicode.Scalar) -> Bool {
        guard index < bytes.count, bytes[index] == UInt8(ascii: mark) else { return false }
        index += 1
        return true
    }
}
