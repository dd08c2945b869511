#if !canImport(Darwin)
import Foundation
import Testing

struct FoundationGapTests {
    @Test func theCloudsSettingsAreOneStore() {
        let store = NSUbiquitousKeyValueStore.default
        store.set(7, forKey: "count")
        #expect(NSUbiquitousKeyValueStore().double(forKey: "count") == 7)
        #expect(store.bool(forKey: "count") && store.string(forKey: "count") == nil)
        store.removeObject(forKey: "count")
        #expect(store.longLong(forKey: "count") == 0 && store.object(forKey: "count") == nil)
    }

    enum Failure: LocalizedError {
        case plain, worded

        var errorDescription: String? { self == .worded ? "The operation could not be completed." : nil }
    }

    @Test func errorsHaveApplesWording() {
        let opening = "The operation couldn’t be completed."
        #expect(NSError(domain: "Boiler", code: 9).localizedDescription == "\(opening) (Boiler error 9.)")
        #expect(
            Failure.plain.localizedDescription == "\(opening) (RunnelPortingTests.FoundationGapTests.Failure error 0.)")
        #expect(Failure.worded.localizedDescription == "The operation could not be completed.")
        let missing = #expect(throws: DecodingError.self) {
            try JSONDecoder().decode([Int].self, from: Data("[null]".utf8))
        }
        #expect(missing?.localizedDescription == "The data couldn’t be read because it is missing.")
    }

    @Test func formatsTakeObjectsAndBridgedValues() throws {
        let (url, date) = (try #require(URL(string: "https://example.com")), Date(timeIntervalSince1970: 0))
        #expect(
            String(format: "%@ %@ %@", NSNumber(value: 1.5), NSString(string: "a"), url as any CVarArg)
                == "1.5 a \(url)")
        #expect(String(format: "%@", date as any CVarArg) == "1970-01-01 00:00:00 +0000")
        #expect(String(format: "%@", ["a", "b c"]) == "(\n    a,\n    \"b c\"\n)")
        #expect(String(format: "%@", ["a": 1]) == "{\n    a = 1;\n}")
    }

    @Test func anEmptyPatternMatchesAtTheStart() {
        let text = "cat"
        let found = [
            text.range(of: "", options: .regularExpression), text.range(of: ""), text.dropFirst().range(of: "t"),
        ]
        #expect(found.map { $0?.lowerBound.utf16Offset(in: text) } == [0, nil, 2])
    }

    @Test func aNameHasItsGivenAndFamilyParts() {
        var name = PersonNameComponents()
        let empty = PersonNameComponentsFormatter().string(from: name)
        (name.namePrefix, name.givenName, name.middleName, name.familyName) = ("Dr.", "Zoë", "Ann", "O'Neil")
        #expect([empty, PersonNameComponentsFormatter().string(from: name)] == ["", "Zoë O'Neil"])
    }

    @Test func anEmptyResponseHasNoURL() {
        #expect(URLResponse().url == nil && !(URLResponse() is HTTPURLResponse))
        #expect(HTTPURLResponse().url == nil && HTTPURLResponse().statusCode == 200)
    }

    @Test func aTimerFirstFiresAfterItsInterval() {
        #expect(Timer(timeInterval: 3600, repeats: false) { _ in }.fireDate.timeIntervalSinceNow > 3000)
    }

    @Test func theAppsFoldersAreFileManagersAndExist() async {
        await #expect(processExitsWith: .success) {
            let home = URL.temporaryDirectory.appending(path: UUID().uuidString)
            defer { try? FileManager.default.removeItem(at: home) }
            setenv("CFFIXED_USER_HOME", home.path, 1)
            let documents = FileManager.default.urls(for: .documentDirectory, in: .userDomainMask)
            #expect(documents.map(\.path) == [URL.documentsDirectory.path])
            #expect(FileManager.default.fileExists(atPath: documents[0].path))
        }
    }

    @Test func defaultsAnnounceChangesAndKeepAnyURL() async throws {
        let suite = "RunnelPortingTests.defaults"
        let defaults = try #require(UserDefaults(suiteName: suite))
        let site = URL(string: "https://example.com/a?b")
        await confirmation(expectedCount: 4) { changed in
            let token = NotificationCenter.default.addObserver(
                forName: UserDefaults.didChangeNotification, object: defaults, queue: nil
            ) { _ in changed() }
            defaults.set(true, forKey: "isOn")
            defaults.set(site, forKey: "site")
            defaults.setValue("Ann", forKey: "name")
            defaults.removeObject(forKey: "isOn")
            NotificationCenter.default.removeObserver(token)
        }
        #expect(defaults.url(forKey: "site") == site)
        #expect(defaults.value(forKey: "name") as? String == "Ann")
        defaults.set(nil, forKey: "name")
        #expect(defaults.object(forKey: "name") == nil)
        defaults.removePersistentDomain(forName: suite)
    }

    @Test func notificationsAreASequence() async {
        let (center, name) = (NotificationCenter(), Notification.Name("changed"))
        var notifications = center.notifications(named: name).makeAsyncIterator()
        center.post(name: Notification.Name("other"), object: nil)
        center.post(name: name, object: nil, userInfo: ["id": 7])
        #expect(await notifications.next()?.userInfo?["id"] as? Int == 7)
    }

    @Test func aHashTableHoldsEachObjectOnceAndWeakly() {
        final class Listener {}
        let (table, kept) = (NSHashTable<AnyObject>.weakObjects(), Listener())
        for listener in [kept, kept, Listener()] { table.add(listener) }
        #expect(table.allObjects.map(ObjectIdentifier.init) == [ObjectIdentifier(kept)])
        table.remove(kept)
        #expect(!table.contains(kept))
    }

    @Test func anAppCanTellThatItIsBeingTested() {
        #expect(NSClassFromString("XCTestCase") != nil && NSClassFromString("XCTest") != nil)
        #expect(NSClassFromString("Absent") == nil)
    }

    @Test func aListIsJoined() {
        #expect(ListFormatter.localizedString(byJoining: ["Ann", "Bob"]) == "Ann and Bob")
    }

    @Test func aCacheTakesItsDirectory() throws {
        let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
        #expect(URLCache(memoryCapacity: 1, diskCapacity: 2, directory: folder).diskCapacity == 2)
        #expect(FileManager.default.fileExists(atPath: folder.path))
        try FileManager.default.removeItem(at: folder)
    }

    @Test func anUnfairLockExcludes() {
        var lock = os_unfair_lock()
        os_unfair_lock_lock(&lock)
        let tookItTwice = os_unfair_lock_trylock(&lock)
        os_unfair_lock_unlock(&lock)
        let tookItAgain = os_unfair_lock_trylock(&lock)
        os_unfair_lock_unlock(&lock)
        #expect(!tookItTwice && tookItAgain)
    }

    @Test func textCarriesAPresentationIntent() {
        var bold = AttributedString("b")
        bold.inlinePresentationIntent = .stronglyEmphasized
        #expect((AttributedString("a") + bold).runs.map(\.inlinePresentationIntent) == [nil, .stronglyEmphasized])
    }

    @Test(arguments: [
        ("SELF MATCHES %@", "[a-z]+|[a-z]+1", "ab1", true), ("SELF MATCHES %@", "[a-z]+", "ab1", false),
        ("SELF MATCHES %@", "^[a-z]+$", "ab\n", false), ("self matches[c] %@", "[a-z]+", "AB", true),
        ("SELF BEGINSWITH %@", "a.", "ab", false), ("SELF ENDSWITH %@", "b", "ab", true),
        ("SELF CONTAINS[c] %@", "B", "abc", true),
    ])
    func aPredicateComparesAString(format: String, operand: String, text: String, holds: Bool) {
        #expect(NSPredicate(format: format, operand).evaluate(with: text) == holds)
    }

    @Test func whatCannotBeTrueTraps() async {
        await #expect(processExitsWith: .failure) { _ = NSPredicate(format: "id = %@", "7").evaluate(with: "7") }
        await #expect(processExitsWith: .failure) {
            let formatter = DateComponentsFormatter()
            formatter.allowedUnits = [.hour, .second]
            _ = formatter.string(from: 3610)
        }
    }
}
#endif
