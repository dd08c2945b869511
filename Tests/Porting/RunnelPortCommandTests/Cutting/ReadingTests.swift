import Testing

@testable import RunnelPortCutting

struct ReadingTests {
    @Test func testsAreListedAsXcodeListsThem() async throws {
        let file = try await source(
            """
            class Base: XCTestCase { func testShared() {}; private func testHidden() {}; func testHelper(_: Int) {} }
            final class Leaf: Base {}
            extension Leaf { func testOwn() async {} }
            final class Spy { func testNothing() {} }
            enum Outer { struct Inner { @Test func sorts(titles: [String]) {} } }
            """)
        let tests = TestFunction.all(in: [file], catalog: Catalog([file.outline]))
        #expect(
            tests.map { "\($0.title) \($0.place.line)" } == [
                "Base.testShared() 1", "Leaf.testOwn() 3", "Leaf.testShared() 1", "Outer.Inner.sorts(titles:) 5",
            ])
    }

    @Test func testsThatCannotRunAreStillCounted() async throws {
        let file = try await source(
            """
            final class Cart: LibrarySpec { override class func spec() {} }
            final class ShopTests: Harness { func testOne() {} }
            final class Old: XCTestCase { @objc private func testTwo() {} }
            final class Spy: NSObject { func testConnection() {} }
            """)
        let tests = TestFunction.all(in: [file], catalog: Catalog([file.outline]))
        #expect(tests.map(\.title) == ["Cart.spec()", "ShopTests.testOne()", "Old.testTwo()"])
    }

    @Test func aLaunchIsFollowedThroughItsObjects() async throws {
        let file = try await source(
            """
            enum Flags { static var a = 0, b = 0, c = 0, d = 0, e = 0, unused = 0 }
            struct Setup { func run() { Flags.a = 1 }; func go() { Flags.b = 1 }; func idle() { Flags.unused = 1 } }
            final class Store { static let shared = Store(); init() { Flags.c = 1 }; func open() { Flags.d = 1 } }
            @main struct Shop: App {
                let setup = Setup()
                init() { Setup().run(); setup.go(); let store = Store.shared; store.open() }
                var body: some Scene { Main().onAppear { Flags.e = 1 } }
            }
            """)
        #expect(
            Launch(of: [file], catalog: Catalog([file.outline])).summary == [
                "Flags.a", "Flags.b", "Flags.c", "Flags.d", "Flags.e", "Store.shared",
            ])
    }

    @Test func aLaunchIsFollowedThroughItsCalls() async throws {
        let file = try await source(
            """
            enum Flags { static var isReady = false; static var other = 0; static func prepare() { isReady = true } }
            @main struct Shop: App { init() { Flags.prepare(); let local = Flags.other } }
            """)
        #expect(Launch(of: [file], catalog: Catalog([file.outline])).summary == ["Flags.isReady"])
    }

    @Test func onlyUsesOfWhatALaunchChangesAreQualified() async throws {
        let file = try await source(
            """
            let store = Store(), cache = Cache()
            extension Logger { static let app = Logger(subsystem: "a", category: "b") }
            @main struct Shop: App { let cache = Cache(); init() { store.open(); cache.fill(); Logger.app.info("") } }
            struct Own { let store = Store(); func f() { store.open() } }
            func local(store: Store) { store.open() }
            func bound(_ a: Store?) { if let store = a { store.open() } }
            func unbound(_ a: Store?) { guard let store = a else { return store.open() } }
            struct Other { func f() { store.open() } }
            """)
        let catalog = Catalog([file.outline])
        let launch = Launch(of: [file], catalog: catalog)
        var gaps = Gaps()
        gaps.add(launch)
        let finder = GapFinder(gaps, catalog: catalog)
        finder.walk(file.tree)
        #expect(launch.summary == ["store"])
        #expect(finder.cuts.map { file.text.lines(in: 0..<$0.range.lowerBound).count } == [3, 7, 8])
    }

    @Test(arguments: [("Screen", false), ("Any", true)])
    func aWitnessIsInDoubtOnlyIfAnotherCouldMeetItsRequirement(other: String, qualifiesEveryTest: Bool) async throws {
        let upstream = try await source("protocol Router { func push<V: View>(_: V) }", at: "/Router.swift")
        let file = try await source(
            "extension Router { func push<V: View>(_: V) {}; func push(_: \(other)) {} }; enum Tabs: Router {}")
        let catalog = Catalog([upstream.outline, file.outline])
        var gaps = Gaps()
        gaps.add(Placeholder("View", in: "App", catalog: catalog))
        let losses = Rivals(in: [file], upstream: [upstream], catalog: catalog)
            .losses(in: gaps, reach: Reach(upstream: [upstream], catalog: catalog))
        let text = "Router.push(_:) may have been passed over, for want of View"
        #expect(
            losses == [
                qualifiesEveryTest
                    ? .everywhere(qualification: text)
                    : .ambiguous(name: "push(_:)", qualification: text, argumentCount: 1)
            ])
    }

    @Test func anErrorIsTracedThroughAMacroAndNotThroughQuotedSource() {
        let output = """
            @__swiftmacro_1.swift:3:9: error: cannot find 'Player' in scope
            /A b: c.swift:7:2: note: in expansion of macro 'Observable' here
            let text = "/A b: c.swift:1:1: error: not one"
                ^
            """
        let errors = Diagnostic.errors(in: output, files: ["/A b: c.swift"])
        #expect(errors.map(\.text) == ["/A b: c.swift:7:2: error: cannot find 'Player' in scope"])
    }
}
