import RunnelSimulation
import RunnelTesting
import Testing

@testable import ShowcaseLogin

@MainActor
@Suite(.simulatedStrictly) struct LoginViewModelTests {
    let time = TestScheduler()
    let model: LoginViewModel

    init() {
        model = LoginViewModel(authenticator: SampleAuthenticator(clock: time.clock))
    }

    @Test(arguments: [("", "", false), ("  ", "showcase", false), ("demo", "12345", false), ("demo", "123456", true)])
    func theButtonIsEnabledOnlyWhileTheFormIsValid(username: String, password: String, isEnabled: Bool) {
        type("someone", "something")
        type(username, password)
        #expect(model.submit.isEnabled == isEnabled)
    }

    @Test func anInvalidFormShowsItsMessagesOnlyWhenSubmitted() {
        #expect(model.username.message == nil)
        model.logIn()
        #expect(model.username.message == "Enter your user name.")
        #expect(model.password.message == "A password has at least 6 characters.")
        #expect(!model.submit.isRunning)
    }

    @Test func theFocusGoesToTheFirstFieldThatNeedsTyping() {
        let requests = model.focusRequests.record()
        for (username, password) in [("", ""), ("demo", ""), ("demo", "showcase")] {
            type(username, password)
            model.logIn()
        }
        #expect(requests.values == [.username, .password])
        model.logOut()
        #expect(requests.values.last == .username)
    }

    @Test func theSampleAccountLogsInAndThePasswordIsForgotten() async throws {
        type(" Demo ", "showcase")
        model.logIn()
        #expect(model.status == "Logging in…")
        #expect(!model.submit.isEnabled)

        try await answer()
        #expect(model.status == "Welcome, demo. You are logged in.")
        #expect(model.password.value.isEmpty)

        model.logOut()
        #expect(model.status == nil)
        #expect(model.password.message == nil)
    }

    @Test(arguments: [("demo", "SHOWCASE"), ("demo", "showcase "), ("other", "showcase")])
    func aRejectionLastsUntilTheNextEdit(username: String, password: String) async throws {
        type(username, password)
        model.logIn()
        try await answer()
        #expect(model.status == "Wrong user name or password.")
        #expect(model.account == nil)
        #expect(model.submit.isEnabled)

        model.password.value += "!"
        #expect(model.status == nil)
    }

    @Test func anEditCancelsTheAttempt() async throws {
        type("demo", "showcase")
        model.logIn()
        try await time.waitForPendingWork()

        model.username.value = "other"
        #expect(model.status == nil)
        try await waitUntil { time.pendingCount == 0 }
    }

    @Test func itIsFreedWhileLoggingIn() async throws {
        try await withLeakCheck { leaks in
            let model = leaks.track(LoginViewModel(authenticator: SampleAuthenticator(clock: time.clock)))
            model.username.value = "demo"
            model.password.value = "showcase"
            model.logIn()
            try await time.waitForPendingWork()
        }
    }

    private func type(_ username: String, _ password: String) {
        model.username.value = username
        model.password.value = password
    }

    /// Lets the one attempt under way take its time.
    private func answer() async throws {
        try await time.waitForPendingWork()
        time.advance(by: .milliseconds(799))
        #expect(time.pendingCount == 1)
        time.advance(by: .milliseconds(1))
        try await waitUntil { !model.submit.isRunning }
    }
}
