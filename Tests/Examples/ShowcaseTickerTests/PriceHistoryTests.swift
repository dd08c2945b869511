import Foundation
import RunnelSeeded
import Testing

@testable import ShowcaseTicker

private func board(_ lines: [String], dates: DateOrder? = nil) -> TickerBoard {
    var parser = PriceParser(options: PriceOptions(dateOrder: dates, fileName: "oak"))
    return TickerBoard(market: Market().after(.events(parser.events(from: lines))), terms: Terms())
}

extension TickerBoard {
    fileprivate var rows: [String] {
        sections.flatMap(\.rows).map { "\($0.symbol) \($0.priceText) \($0.changeText) \($0.sparkline)" }
    }
}

/// Tables with dates, in which OAK goes from 10 through 9 to 12.
struct PriceHistoryTests {
    private static let gain = ["OAK 12.00 +20.00% ▃▁█"]

    /// The headers of price sites and brokers, each with a made-up row.
    private static let exports: [(String, String)] = [
        ("Date,Open,High,Low,Close,Adj Close,Volume", "2024-03-DAY,1,2,3,PRICE,4,500"),
        ("Date,Open,High,Low,Close,Volume,Dividends,Stock Splits", "2024-03-DAY 00:00:00-05:00,1,2,3,PRICE,5,0.0,0.0"),
        ("Price,Close,High,Low,Open,Volume\nTicker,OAK,OAK,OAK,OAK,OAK\nDate,,,,,", "2024-03-DAY,PRICE,1,2,3,500"),
        ("Date,Close/Last,Volume,Open,High,Low", "03/DAY/2024,$PRICE,500,$1,$2,$3"),
        ("Data,Otwarcie,Najwyzszy,Najnizszy,Zamkniecie,Wolumen", "2024-03-DAY,1,2,3,PRICE,500"),
        ("<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<CLOSE>,<VOL>", "OAK,5,20240304,9DAY00,1,PRICE,500"),
        (#""Date","Price","Open","Vol.","Change %""#, #""Mar DAY, 2024","PRICE","1","1.2M","-0.5%""#),
        (#""Datum";"Zuletzt";"Eröffn.";"+/- %""#, #""DAY.03.2024";"PRICE,00";"1,00";"-0,5%""#),
        ("Symbol,Current Price,Date,Time,Trade Date,Purchase Price", "OAK,PRICE,2024/03/04,16:DAY EST,20200101,1"),
        ("Account Name,Symbol,Quantity,Last Price,Last Price Change,As of date", "Mine,OAK,5,$PRICE,-$1,3/DAY/24"),
        ("timestamp,open,high,low,close,volume", "17095DAY000,1,2,3,PRICE,500"),
        (",Open,High,Low,Close", "2024-03-DAY,1,2,3,PRICE"),
        ("when,symbol,close", "2024-03-DAY,OAK,PRICE"),
        ("Date,Close", "2024-03-DAY,PRICE"),
        ("observation_date,OAK", "2024-03-DAY,PRICE"),
        ("", "2024-03-DAY,PRICE"),
    ]

    @Test(arguments: exports)
    func anExportReadsTheSameOldestOrNewestFirst(header: String, row: String) {
        let rows = [("13", "10"), ("14", "9"), ("15", "12")].map {
            row.replacing("DAY", with: $0).replacing("PRICE", with: $1)
        }
        for rows in [rows, rows.reversed()] {
            let board = board(header.components(separatedBy: "\n") + rows)
            #expect(board.rows == Self.gain)
            #expect(board.lastTick?.description == "OAK 12.00")
            #expect(board.caveat == nil)
        }
    }

    private static let spellings: [[String]] = [
        ["2023-12-31", "2024-1-9", "2024-01-10"], ["2023/12/31", "2024/01/09", "2024.02.01"],
        ["12/31/2023", "1/9/2024", "2/1/2024"], ["31/12/2023", "09/01/2024", "01/02/2024"],
        ["31.12.99", "09.01.00", "01.02.00"], ["20231231", "20240109", "20240201"],
        ["31122023", "09012024", "01022024"], ["31-Dec-23", "9-JAN-24", "01Feb2024"],
        ["Sunday, December 31st, 2023", "Tue 9 Jan 2024", "2024 Feb 1"],
        ["31. Dezember 2023", "9 janv. 2024", "mar 5 nov 2024"], ["2023年12月31日", "2024年1月9日", "2024年2月1日"],
        ["Dec 2023", "January 2024", "2024-02"], ["45291", "2024-01-09", "45323.5"], ["2022", "2023", "2024"],
        ["1/13/2024 12:30 AM", "1/13/2024 11:30 AM", "1/13/2024 1:30 p.m."],
        ["2024-01-09T11:00:00+05:30", "2024-01-09T06:00:00.25Z", "2024-01-09T01:00:00.5-0500"],
    ]

    @Test(arguments: spellings)
    func datesAreOrderedHoweverTheyAreSpelled(dates: [String]) {
        let rows = zip(dates, [10, 9, 12]).map { "\($0);OAK;\($1)" }
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            let board = board(["date;symbol;close"] + order.map { rows[$0] })
            #expect(board.rows == Self.gain)
            #expect(board.caveat == nil)
            #expect(board.summary == (order == [0, 1, 2] ? "3 ticks" : "3 ticks put in date order"))
        }
    }

    @Test(arguments: [
        ["45291,16:00", "45292,09:00", "45292,9:30"],
        ["2024-03-04,1709500099", "2024-03-04,1709500100", "2024-03-04,1709500101"],
    ])
    func aTimeColumnOrdersEachDay(times: [String]) {
        #expect(
            board(["Date,Time,Close"] + zip(times, [10, 9, 12]).map { "\($0),\($1)" }.reversed()).rows == Self.gain)
    }

    @Test func aLongShuffledHistoryReadsAsASortedOne() {
        var random = SeededGenerator(seed: 3)
        let rows = (1...300).map { "\($0),S\($0 % 3),\(Int.random(in: 1...999, using: &random))" }
        let inFileOrder = board(["n,symbol,close"] + rows).rows
        #expect(inFileOrder.count == 3)
        #expect(board(["date,symbol,close"] + rows.shuffled(using: &random)).rows == inFileOrder)
    }

    @Test(arguments: [[5, 5, 4], [5, 4, 4]])
    func rowsOfOneDayRunTheWayTheFileDoes(days: [Int]) {
        #expect(board(["Date,Close"] + zip(days, [12, 9, 10]).map { "2024-03-0\($0),\($1)" }).rows == Self.gain)
    }

    @Test func ambiguousDatesAreReportedOnlyWhereTheOrderDependsOnThem() {
        let harmless = board(["Date,Close", "03/01/2024,12", "02/01/2024,9", "01/01/2024,10"])
        #expect(harmless.rows == Self.gain)
        #expect(harmless.caveat == nil)

        let lines = ["Date,Close", "01/04/2024,12", "06/03/2024,9", "05/03/2024,10"]
        #expect(board(lines).rows == Self.gain)
        #expect(board(lines).caveat?.hasSuffix("They are read as dmy; else add --dates mdy.") == true)
        #expect(board(lines, dates: .mdy).rows == ["OAK 9.00 -25.00% █▃▁"])
        #expect(board(lines, dates: .mdy).caveat == nil)
        #expect(board(lines + ["01/13/2024,12"]).rows == ["OAK 9.00 -25.00% ██▃▁"])
    }

    @Test(arguments: [
        (["Date,Close", "2024-02-28,1", "2024-02-30,2"], "Line 3: The date “2024-02-30” cannot be read."),
        (["Date,Close", "13/02/2024,1", "02/14/2024,2"], "Line 3: The date “02/14/2024” cannot be read."),
        (["Date,Close", "Mar 5,1", "Mar 4,2"], "Line 2: The date “Mar 5” cannot be read."),
        (["Time,Price", "16:00,1", "15:59,2"], "Line 3: The time goes back, but has no date."),
        (["Date,Firma,Close", "2024-03-04,Oak,1", "2024-03-04,Elm,2"], "Line 3: Every row is taken for OAK."),
    ])
    func rowsThatCannotBePlacedStayInFileOrderAndSaySo(lines: [String], caveat: String) {
        #expect(board(lines).rows == ["OAK 2.00 +100.00% ▁█"])
        #expect(board(lines).caveat?.hasPrefix(caveat) == true)
    }

    @Test(arguments: ["50 Day MA", "Market Data", "All Time High", "Purchase Date", "Year to date", "Time Value"])
    func aColumnThatOnlySoundsLikeTheDateOrdersNothing(title: String) {
        #expect(board(["Symbol,Price,\(title)", "OAK,10,2024", "OAK,9,2023", "OAK,12,2022"]).rows == Self.gain)
    }

    @Test func theClosesOfSeveralSymbolsAreNotTakenForOne() {
        #expect(board(["Date,OAK Close,ELM Close", "2024-03-04,1,2"]).rows == [])
    }
}
