import ShowcaseSupport
import Testing

struct SearchKeyTests {
    @Test(arguments: [
        ("  SÃO \t Paulo\n", "sao paulo"), ("Sa\u{303}o\u{A0}Paulo", "sao paulo"), ("Ødegaard", "odegaard"),
        ("Łódź", "lodz"), ("Straße", "STRASSE"), ("İstanbul", "ıstanbul"), ("N’Golo", "n'golo"), ("ＴＯＫＹＯ", "tokyo"),
        ("ΟΔΌΣ", "οδος"),
    ])
    func spellingsOfOneNameHaveOneKey(written: String, typed: String) {
        #expect(SearchKey(written) == SearchKey(typed))
    }

    @Test func findsPartsAndPrefixes() {
        let name = SearchKey("Émile DUPRÉ")
        #expect(name.contains(SearchKey("le dupre")))
        #expect(name.contains(SearchKey(" ")))
        #expect(!name.contains(SearchKey("dupres")))
        #expect(name.hasPrefix(SearchKey("emi")))
        #expect(!name.hasPrefix(SearchKey("dupre")))
        #expect(SearchKey(" \n").isEmpty)
    }

    @Test func accentedNamesSortWithTheirBaseLetters() {
        let sorted = ["Xavi", "Édouard", "ángel", "Ana", "An"].sorted { SearchKey($0) < SearchKey($1) }
        #expect(sorted == ["An", "Ana", "ángel", "Édouard", "Xavi"])
    }
}
