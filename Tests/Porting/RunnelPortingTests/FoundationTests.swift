#if !canImport(Darwin)
import Foundation
import Testing

struct FoundationTests {
    @Test func foundationAloneGivesPublishedAndURLSession() {
        final class Counter: ObservableObject {
            @Published var count = 0
        }
        let counter = Counter()
        var seen: [Int] = []
        let subscription = counter.$count.sink { seen.append($0) }
        counter.count = 1
        subscription.cancel()
        #expect(seen == [0, 1])
        #expect(URLSession.shared.dataTaskPublisher(for: URL(filePath: "/")).request.httpMethod == "GET")
    }

    @Test(arguments: [
        (DateComponentsFormatter.UnitsStyle.positional, "9:41:30"), (.abbreviated, "9h 41m 30s"),
        (.brief, "9hr 41min 30sec"), (.short, "9 hr, 41 min, 30 sec"), (.full, "9 hours, 41 minutes, 30 seconds"),
        (.spellOut, "nine hours, forty-one minutes, thirty seconds"),
    ])
    func amountsOfTimeInEachStyle(style: DateComponentsFormatter.UnitsStyle, text: String) {
        let time = DateComponents(hour: 9, minute: 41, second: 30)
        #expect(DateComponentsFormatter.localizedString(from: time, unitsStyle: style) == text)
    }

    private func words(_ seconds: TimeInterval, _ configure: (DateComponentsFormatter) -> Void = { _ in }) -> String? {
        let formatter = DateComponentsFormatter()
        configure(formatter)
        return formatter.string(from: seconds)
    }

    @Test func zerosAreDroppedOrPadded() {
        #expect(
            [0, 45, 65, 3610, 93_784, -65].map { words($0) } == ["0", "45", "1:05", "1:00:10", "1d 2:03:04", "-1:05"])
        #expect([0, 3610].map { words($0) { $0.unitsStyle = .abbreviated } } == ["0s", "1h 10s"])
        let padded = words(65) { ($0.allowedUnits, $0.zeroFormattingBehavior) = ([.hour, .minute, .second], .pad) }
        #expect(padded == "00:01:05")
        #expect(words(600) { ($0.unitsStyle, $0.zeroFormattingBehavior) = (.abbreviated, .dropLeading) } == "10m 0s")
    }

    @Test func unitsAreLimited() {
        #expect(words(7290) { ($0.unitsStyle, $0.allowedUnits) = (.full, .minute) } == "121 minutes")
        #expect(words(6600) { ($0.unitsStyle, $0.maximumUnitCount) = (.full, 1) } == "2 hours")
        #expect(words(7190) { ($0.unitsStyle, $0.maximumUnitCount) = (.full, 2) } == "2 hours")
        let phrased = words(300) {
            ($0.unitsStyle, $0.includesApproximationPhrase, $0.includesTimeRemainingPhrase) = (.full, true, true)
        }
        #expect(phrased == "About 5 minutes remaining")
    }

    @Test func relativeDatesUseTheLargestWholeUnit() {
        let formatter = RelativeDateTimeFormatter()
        formatter.locale = Locale(identifier: "en_US")
        let now = Date(timeIntervalSince1970: 1_700_000_000)
        func words(_ offsets: TimeInterval...) -> [String] {
            offsets.map { formatter.localizedString(for: now + $0, relativeTo: now) }
        }
        #expect(
            words(0, -59, -7100, 86_400, -13 * 86_400) == [
                "in 0 seconds", "59 seconds ago", "1 hour ago", "in 1 day", "1 week ago",
            ])
        #expect(formatter.localizedString(from: DateComponents(minute: -90)) == "90 minutes ago")
        formatter.dateTimeStyle = .named
        #expect(words(0, -86_400, 7 * 86_400, 400 * 86_400) == ["now", "yesterday", "next week", "next year"])
        formatter.unitsStyle = .short
        #expect(words(-7200) == ["2 hr. ago"])
        formatter.locale = Locale(identifier: "de_DE")
        #expect(words(-86_400) == ["gestern"])
    }

    @Test func localizedStringsAreLookedUpAndFilledIn() throws {
        let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
        defer { try? FileManager.default.removeItem(at: folder) }
        try FileManager.default.createDirectory(
            at: folder.appending(path: "en.lproj"), withIntermediateDirectories: true)
        try Data(#""%@ has %lld" = "%2$lld for %1$@";"#.utf8).write(
            to: folder.appending(path: "en.lproj/Localizable.strings"))
        let (name, count) = ("Ann", 3)
        #expect(String(localized: "\(name) has \(count)", bundle: Bundle(url: folder)) == "3 for Ann")
        #expect(String(localized: "\(count)% done") == "3% done")
        #expect(String(localized: "100% done") == "100% done")
    }
}
#endif
