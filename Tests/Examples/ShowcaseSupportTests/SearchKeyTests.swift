import ShowcaseSupport
import Testing

struct SearchKeyTests {
    @Test(arguments: [
        ("  SÃO \t Paulo\n", "sao paulo"), ("Sa\u{303}o\u{A0}Paulo", "sao paulo"), ("Ødegaard", "odegaard"),
        ("Łódź", "lodz"), ("Straße", "STRASSE"), ("İstanbul", "ıstanbul"), ("N’Golo", "n'golo"), ("ＴＯＫＹＯ", "tokyo"),
        ("ΟΔΌΣ", "οδος"),
    ])
    func spellingsOfOneNameHaveOneKey(written: String, typed: String) {
        #expect(written.searchKey == typed.searchKey)
    }

    @Test func aKeyIsInLowerCaseWithSingleSpaces() {
        #expect(" Émile \t DUPRÉ".searchKey == "emile dupre")
        #expect(" \n".searchKey == "")
    }

    @Test func accentedNamesSortWithTheirBaseLetters() {
        let sorted = ["Xavi", "Édouard", "ángel", "Ana", "An"].sorted { $0.searchKey < $1.searchKey }
        #expect(sorted == ["An", "Ana", "ángel", "Édouard", "Xavi"])
    }
}
