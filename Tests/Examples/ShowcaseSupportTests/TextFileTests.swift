import Foundation
import Testing

@testable import ShowcaseSupport

struct TextFileTests {
    static let text = "Zoë paid 5 €\r\n\nline three\rlast"
    static let lines = ["Zoë paid 5 €", "", "line three", "last"]

    static let savedForms: [Data] = {
        let unicode: [String.Encoding] = [
            .utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
        ]
        let plain = (unicode + [.windowsCP1252]).map { text.data(using: $0)! }
        return plain + unicode.map { ("\u{FEFF}" + text).data(using: $0)! }
    }()

    @Test(arguments: savedForms) func everySavedFormReadsTheSame(bytes: Data) {
        #expect(String(savedText: bytes) == Self.text)
    }

    @Test(arguments: savedForms) func linesDoNotDependOnWhereChunksBreak(bytes: Data) {
        for size in [1, 2, 3, 5, 1_000] {
            var decoder = LineDecoder()
            var lines: [String] = []
            for start in stride(from: 0, to: bytes.count, by: size) {
                lines += decoder.lines(from: bytes.dropFirst(start).prefix(size))
            }
            lines += decoder.finish()
            #expect(lines == Self.lines)
        }
    }

    @Test func aFileEditedOnTwoSystemsKeepsBothAccents() {
        #expect(String(savedText: Data("é\n".utf8) + [0xE9]) == "é\né")
    }

    @Test func damagedUTF16LosesOnlyTheDamagedUnit() {
        #expect(String(savedText: Data([0xFF, 0xFE, 0x61, 0, 0, 0xD8, 0x62, 0, 0x63])) == "a\u{FFFD}b")
    }

    @Test(arguments: [("", []), ("a", ["a"]), ("a\n", ["a"]), ("\n\n", ["", ""])])
    func aVeryShortStreamIsReadAtItsEnd(text: String, expected: [String]) {
        var decoder = LineDecoder()
        let lines = decoder.lines(from: Data(text.utf8)) + decoder.finish()
        #expect(lines == expected)
    }

    @Test func anOverlongLineIsCutAndTheNextIsWhole() {
        let kept = String(repeating: "x", count: LineDecoder.maximumLineLength)
        var decoder = LineDecoder()
        let lines = decoder.lines(from: Data((kept + "more\nnext\n").utf8))
        #expect(lines == [kept + "…", "next"])
    }

    @Test func aFileIsReadUpToItsLimitAndRefusedPastIt() throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()) (é).txt")
        try Data("12345".utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }

        #expect(try TextFile.read(atPath: file.path, limit: 5) == "12345")
        #expect(failure(reading: file.path, limit: 4) == "“\(file.path)” is larger than the limit of 4 bytes.")
    }

    @Test func failuresNameThePathAndTheCause() {
        #expect(failure(reading: "no/such.txt") == "There is no file at “no/such.txt”.")
        #expect(failure(reading: ".") == "“.” is a folder, not a file.")
        #expect(failure(reading: "/dev/zero") == "“/dev/zero” is larger than the limit of 1 MB.")
    }

    private func failure(reading path: String, limit: Int = 1_000_000) -> String? {
        #expect(throws: Problem.self) { try TextFile.read(atPath: path, limit: limit) }?.localizedDescription
    }
}
