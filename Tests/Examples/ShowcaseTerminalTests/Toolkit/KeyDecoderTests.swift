import ShowcaseOptions
import Testing

@testable import ShowcaseTerminal

struct KeyDecoderTests {
    static let inputs: [(String, [Key])] = [
        ("aã東🌧", [.text("a"), .text("ã"), .text("東"), .text("🌧")]),
        ("\r\t\u{7F}\u{3}\0", [.enter, .tab, .backspace, .control("c")]),
        (
            "\u{1B}[A\u{1B}OB\u{1B}[6~\u{1B}[Z\u{1B}[15~\u{1B}[[B",
            [.up, .down, .pageDown, .backTab, .function(5), .function(2)]
        ),
        ("\u{1B}[1;5Cx\u{1B}by", [.text("x"), .text("y")]),
        ("\u{1B}\u{1B}[A", [.escape, .up]),
        ("\u{1B}[200~New\r\nYork\u{3}\u{1B}[A\n\u{1B}[201~\r", [.text("New York��[A"), .enter]),
    ]

    @Test(arguments: inputs)
    func keysDoNotDependOnWhereReadsBreak(input: String, expected: [Key]) {
        let bytes = Array(input.utf8)
        for cut in bytes.indices {
            var decoder = KeyDecoder()
            let keys = decoder.keys(from: bytes[..<cut]) + decoder.keys(from: bytes[cut...])
            #expect(keys == expected)
        }
    }

    @Test func everyAppHasAFunctionKey() {
        var decoder = KeyDecoder()
        let keys = decoder.keys(from: "\u{1B}OP\u{1B}OQ\u{1B}OR\u{1B}OS\u{1B}[15~\u{1B}[17~".utf8)
        #expect(keys == (1...ExampleApp.allCases.count).map(Key.function))
    }

    @Test func escapeAloneIsAKeyOnceInputPauses() {
        var decoder = KeyDecoder()
        #expect(decoder.keys(from: [0x1B]) == [])
        #expect(decoder.keyAfterPause() == .escape)
        #expect(decoder.keyAfterPause() == nil)
    }

    @Test func aBrokenCharacterDoesNotSwallowTheNextKey() {
        var decoder = KeyDecoder()
        #expect(decoder.keys(from: [0xE6, 0x03, 0x80, 0x61]) == [.control("c"), .text("�"), .text("a")])
    }
}
