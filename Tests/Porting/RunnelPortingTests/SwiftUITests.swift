#if !canImport(Darwin)
import SwiftUI
import Testing

@MainActor
struct SwiftUITests {
    @Test func bindingsReadAndWriteThrough() throws {
        var point: CGPoint? = CGPoint(x: 1, y: 2)
        let optional = Binding(get: { point }, set: { point = $0 })
        let binding = try #require(Binding<CGPoint>(optional))
        binding.x.wrappedValue += 4
        #expect(point == CGPoint(x: 5, y: 2))
        point = nil
        #expect(Binding<CGPoint>(optional) == nil)
        let constant = Binding.constant(1)
        constant.wrappedValue = 2
        #expect(constant.wrappedValue == 1)
    }

    private enum Theme: String {
        case light, dark
    }

    private final class Settings: ObservableObject {
        @AppStorage var theme: Theme
        @AppStorage var isOn: Bool
        @AppStorage var site: URL?

        init(store: UserDefaults) {
            _theme = AppStorage(wrappedValue: .light, "theme", store: store)
            _isOn = AppStorage(wrappedValue: true, "isOn", store: store)
            _site = AppStorage("site", store: store)
        }
    }

    @Test func appStorageStoresAndSignalsFirst() throws {
        let suite = "RunnelPortingTests"
        let store = try #require(UserDefaults(suiteName: suite))
        defer { store.removePersistentDomain(forName: suite) }
        let settings = Settings(store: store)
        var signalled: [Theme] = []
        let subscription = settings.objectWillChange.sink { signalled.append(settings.theme) }
        settings.theme = .dark
        subscription.cancel()
        #expect(signalled == [.light])
        #expect(store.string(forKey: "theme") == "dark")

        #expect(settings.isOn)
        store.set(false, forKey: "isOn")
        #expect(!settings.isOn)
        settings.site = URL(string: "https://example.com/a?b")
        #expect(Settings(store: store).site?.absoluteString == "https://example.com/a?b")
        settings.site = nil
        #expect(store.object(forKey: "site") == nil)
    }

    @Test func objectWrappersActAsTheyDoOutsideAView() {
        final class Counter: ObservableObject {
            @Published var count = 0
        }
        @ObservedObject var observed = Counter()
        @StateObject var owned = Counter()
        $observed.count.wrappedValue = 1
        owned.count = 1
        #expect((observed.count, owned.count) == (1, 0))
    }

    @Test func pathsHoldAnyValuesAndAreSavedIfAllAreCodable() throws {
        var path = NavigationPath([1, 2])
        path.append("three")
        path.append(Date(timeIntervalSince1970: 4))
        let saved = try JSONEncoder().encode(#require(path.codable))
        #expect(
            NavigationPath(try JSONDecoder().decode(NavigationPath.CodableRepresentation.self, from: saved)) == path)
        path.append(Theme.dark)
        #expect(path.codable == nil)
        path.removeLast(3)
        #expect(path == NavigationPath([1, 2]))
        #expect(path != NavigationPath([1.0, 2.0]))
    }

    @Test func listsAreEditedByOffsets() {
        var letters = Array("abcde")
        withAnimation(.spring().delay(1)) { letters.move(fromOffsets: [0, 3], toOffset: 2) }
        #expect(String(letters) == "badce")
        letters.move(fromOffsets: [0], toOffset: 5)
        letters.remove(atOffsets: [1, 3])
        #expect(String(letters) == "acb")
    }

    @Test func valuesCompareByHowTheyWereMade() {
        let title = "Hello"
        #expect(Text(title) == Text(verbatim: "Hello") && Text(title) != Text("Hello"))
        #expect(Image(systemName: "star") != Image("star"))
        #expect(Color(.systemRed) == Color(uiColor: .systemRed) && Color.red.opacity(0.5) != .red)
        #expect(LocalizedStringKey("Hi") == "Hi" && ("Hi \(title)" as LocalizedStringKey) != "Hi \("you")")
    }
}
#endif
