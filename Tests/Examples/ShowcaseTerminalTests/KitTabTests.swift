import RunnelSimulation
import RunnelTesting
import ShowcaseFeed
import ShowcaseLogin
import ShowcaseSquad
import Testing

@testable import ShowcaseTerminal

/// Squad, Feed and Login, driven by keys on virtual time.
@MainActor
@Suite(.simulatedStrictly) struct KitTabTests {
    let time = TestScheduler()

    @Test func aPlayerIsFoundOpenedAndLeft() async throws {
        let model = SquadViewModel(scheduler: AnyScheduler(time), worker: AnyScheduler(time))
        let screen = Screen(observing: model) { SquadView(model: model) }
        try await waitUntil(on: time) { !model.listing.isLoading }

        screen.press(.text("lukasz"))
        time.advance(by: .milliseconds(300))
        screen.press(.enter)
        #expect(screen.printed.hasPrefix("Łukasz Brzeziak\n"))
        #expect(screen.printed.contains("Country     Poland"))

        screen.press(.escape)
        #expect(screen.printed.contains("1 of 24 players"))
    }

    @Test func theFeedFillsTheWindowAndGoesOnAtItsEnd() {
        let model = FeedViewModel(source: .paged, scheduler: AnyScheduler(time))
        let screen = Screen(observing: model) { FeedView(model: model) }
        func watch() {
            for _ in 1...10 {
                time.advance(by: .milliseconds(500))
                _ = screen.lines(width: 80, height: 20)
            }
        }

        watch()
        #expect(model.status == "20 items, more to load")
        screen.press(.end)
        watch()
        #expect(model.status == "30 items, more to load")
        screen.press(.control("r"))
        watch()
        #expect(model.status == "20 items, more to load")
    }

    @Test func theFeedGoesOnAfterARefreshThatEndsOnTheSameCount() {
        let model = FeedViewModel(source: .paged, scheduler: AnyScheduler(time))
        let screen = Screen(observing: model) { FeedView(model: model) }
        time.advance(by: .milliseconds(500))
        _ = screen.lines(width: 80, height: 20)
        screen.press(.control("r"))
        time.advance(by: .milliseconds(500))
        #expect(model.status == "10 items, more to load")

        _ = screen.lines(width: 80, height: 20)
        #expect(model.status == "10 items, loading…")
    }

    @Test func theFormTakesTheFocusWhereTypingShouldGoOn() {
        let model = LoginViewModel(authenticator: SampleAuthenticator(clock: time.clock))
        model.username.value = "demo"
        model.logIn()
        let screen = Screen(login: model)
        screen.press(.text("abc"))
        #expect(model.password.value == "abc")

        model.logOut()
        screen.press(.text("!"))
        #expect(model.username.value == "demo!")
    }

    @Test func enterMovesOnUntilTheFormIsValidAndThenLogsIn() {
        let model = LoginViewModel(authenticator: SampleAuthenticator(clock: time.clock))
        let screen = Screen(login: model)
        for key in [Key.text("demo"), .enter, .text("open sesame"), .enter] { screen.press(key) }

        let shown = screen.lines(width: 80, height: 20).map(\.plain).joined(separator: "\n")
        #expect(shown.contains("Logging in…"))
        #expect(!shown.contains("sesame"))
        screen.press(.escape)
        #expect(!model.submit.isRunning)
    }
}
