import Foundation
import Testing

@testable import ShowcaseTicker

/// Each tick as "symbol price", and each bad line as it is reported.
private func parse(_ text: String) -> [String] {
    var parser = PriceParser()
    let events = parser.events(from: text.components(separatedBy: "\n")) + parser.finish()
    return events.map { event in
        switch event {
        case .tick(let tick): "\(tick.symbol) \(tick.price)"
        case .badLine(let line): line.description
        }
    }
}

struct PriceParserTests {
    private static let savedForms: [String] = [
        "OAK,1234.5\nELM,0.25",
        "oak, 1234.5\nElm, 0.25",
        "symbol,price\nOAK,1234.50\n\n  \nELM,.25\n",
        "Symbol;Price\nOAK;1234,5\n;\nELM;0,250",
        "sep=;\nAktie;Kurs\nOAK;1.234,50 €\nELM;0,25 €",
        "OAK\t1 234,5\nELM\t0,25",
        "OAK|1'234.5\nELM|2.5E-1",
        "\"OAK\",\"1234,5\"\n \"ELM\" , \"0,25\" ,,",
        "OAK,\"$1,234.50\"\nELM,USD 0.25",
        "Closing prices\nExported on Monday,\n\nTicker,Last price\nOAK,1234.5\nELM,0.25",
        "Price (EUR),Note,Symbol\n1234.5,\"up, again\",OAK\n0.25,,ELM",
        "# a comment\nOAK   1234.5\nELM +0.25",
        "symbol,price\nOAK,1234.5\n\u{FEFF}symbol,price\nELM,0.25",
        ",symbol,price\n0,OAK,1234.5\n1,ELM,0.25",
        "OAK,1234.5\nSubtotal,1234.5\nELM,0.25\nTotal,1234.75\nTOTAL:,1234.75\nAverage,617.375",
        "Name,Symbol,Price\nTotal,OAK,1234.5\nElm,ELM,0.25\nGrand Total,,1234.75\n,Sum,1234.75\nTotal",
        "ＯＡＫ，１２３４．５\nELM,０.２５",
    ]

    @Test(arguments: savedForms)
    func readsTheSamePricesHoweverTheyWereSaved(text: String) {
        #expect(parse(text) == ["OAK 1234.5", "ELM 0.25"])
    }

    @Test func aSymbolInCapitalsIsNotTakenForASum() {
        #expect(parse("SUM,52\nTOTAL,640") == ["SUM 52", "TOTAL 640"])
    }

    private static let faults: [(String, String)] = [
        ("ELM", "“ELM” is not a symbol and a price."),
        ("ELM,", "“ELM,” is not a symbol and a price."),
        ("EL\u{0}M,5", "The symbol has a control character in it."),
        (",5", "The symbol is missing."),
        ("ELM,abc", "The price “abc” is not a number."),
        ("ELM,12abc", "The price “12abc” is not a number."),
        ("ELM,NaN", "The price “NaN” is not a number."),
        ("ELM,1.2.3", "The price “1.2.3” is not a number."),
        ("ELM,25.12.2026", "The price “25.12.2026” is not a number."),
        ("ELM,١٢", "The price “١٢” is not a number."),
        ("ELM,.", "The price “.” is not a number."),
        ("STOCK,n/a", "The price “n/a” is not a number."),
        ("ELM,0.00", "The price “0.00” is not above zero."),
        ("ELM,-3", "The price “-3” is not above zero."),
        ("ELM,1e400", "The price “1e400” has more than 18 digits."),
        ("ELM,1234567890.123456789", "The price “1234567890.123456789” has more than 18 digits."),
        ("ELM,12,5", "“ELM,12,5” has 3 fields, not 2."),
        ("ELM,\"1,234\"", "The price “1,234” may be thousands or decimals."),
        (String(repeating: "X", count: 33) + ",1", "The symbol “XXXXXXXXXXXXXXXXXXXXXXXX…” is longer than 32"),
    ]

    @Test(arguments: faults)
    func aBadLineIsReportedWithItsNumberAndTheFeedGoesOn(line: String, reason: String) throws {
        let events = parse("OAK,1\n\n\(line)\nOAK,2")
        try #require(events.count == 3)
        #expect(events[1].hasPrefix("Line 3: \(reason)"))
        #expect(events[2] == "OAK 2")
    }

    @Test func aBadFirstLineIsNotTakenForAHeader() {
        #expect(parse("ELM,abc\nOAK,1") == ["Line 1: The price “abc” is not a number.", "OAK 1"])
        #expect(parse("ELM,abc") == ["Line 1: The price “abc” is not a number."])
    }

    private static let marks: [(String, String)] = [
        ("OAK,1.234", "OAK 1.234"),
        ("OAK;1,234", "OAK 1.234"),
        ("OAK;1.234", "Line 1: The price “1.234” may be"),
        ("ELM;0,5\nOAK;1.234", "OAK 1234"),
        ("ELM;0.5\nOAK;1.234", "OAK 1.234"),
        ("ELM,0.5\nOAK,\"1,234\"", "OAK 1234"),
        ("ELM,\"0,5\"\nOAK,\"1,234\"", "OAK 1.234"),
        ("OAK;1.234.567", "OAK 1234567"),
    ]

    @Test(arguments: marks)
    func threeDigitsAfterAMarkAreReadAsTheFileHasShown(text: String, last: String) {
        #expect(parse(text).last?.hasPrefix(last) == true)
    }
}
