import Testing

@testable import ShowcaseTerminal

struct TextTests {
    @Test(arguments: [
        ("abc", 3), ("東京", 4), ("서울", 4), ("\u{1109}\u{1165}", 2), ("e\u{301}", 1), ("ＡＢ", 4), ("🌧️", 2), ("👩‍👩‍👧", 2),
        ("🇧🇷", 2), ("12°C", 4), ("\u{200B}", 0),
    ])
    func widthIsInTerminalColumns(string: String, width: Int) {
        #expect(Text(string).width == width)
    }

    @Test(arguments: [
        ("a\u{1B}[2Jb", "a�[2Jb"), ("a\u{9B}b\u{7}\u{7F}\0", "a�b���"), ("a\tb\nc\u{2028}", "a b c "),
        ("\u{202E}ab", "�ab"),
    ])
    func controlCharactersAreReplaced(string: String, shown: String) {
        #expect(Text(string).plain == shown)
    }

    @Test func aColumnHasItsWidthEvenThroughAWideCharacter() {
        #expect(Text("東京都庁").truncated(to: 6).padded(to: 6).plain == "東京… ")
        #expect(Text("7").padded(to: 3, .trailing).plain == "  7")
        #expect(Text("abc").truncated(to: 3).plain == "abc")
        #expect(Text("abc").truncated(to: 0).plain == "")
    }

    @Test func wrappingBreaksAtSpacesAndKeepsStyles() {
        let lines = (Text("one ") + Text("two three", .red)).wrapped(to: 9)
        #expect(lines == [Text("one ") + Text("two ", .red), Text("three", .red)])
        #expect(Text("東京都庁").wrapped(to: 5).map(\.plain) == ["東京", "都庁"])
    }

    @Test func aBarFillsItsPartOfTheScale() {
        #expect(Text.bar(0.25...0.5, width: 5).plain == "·██··")
        #expect(Text.bar(0...1, width: 5).plain == "█████")
    }

    @Test func onlyChangedLinesArePaintedAgain() {
        var painter = Painter(environment: [:])
        _ = painter.output(for: ["same", "old"])
        let update = painter.output(for: ["same", "new"])
        #expect(update.contains("new") && !update.contains("same"))
        #expect(painter.output(for: ["same", "new"]) == "")
        painter.forget()
        #expect(painter.output(for: ["same", "new"]).contains("same"))
    }

    @Test(arguments: [("1", "\u{1B}[0;1mx"), ("", "\u{1B}[0;1;31mx")])
    func noColorRemovesColourAlone(setting: String, expected: String) {
        var painter = Painter(environment: ["NO_COLOR": setting])
        #expect(painter.output(for: [Text("x", [.bold, .red])]).contains(expected))
    }

    @Test func theCursorStandsAtTheCaret() {
        var painter = Painter(environment: [:])
        #expect(painter.output(for: ["", "東京" + Text("x", .caret)]).hasSuffix("\u{1B}[2;5H\u{1B}[?25h"))
    }
}
