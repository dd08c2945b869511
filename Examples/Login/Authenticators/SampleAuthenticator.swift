/// Knows one made-up account, and takes a moment to answer, as a server would.
public struct SampleAuthenticator: Authenticator {
    private static let account: Credentials = Credentials(username: "demo", password: "showcase")

    private let clock: any Clock<Duration>

    public init(clock: any Clock<Duration> = ContinuousClock()) {
        self.clock = clock
    }

    /// It describes the password without showing it.
    public var hint: String { "Sample account: the user name is “demo”, and the password is this app’s name." }

    public func logIn(with credentials: Credentials) async throws -> Account {
        try await clock.sleep(for: .milliseconds(800))
        let typed = Credentials(username: credentials.username.lowercased(), password: credentials.password)
        guard typed == Self.account else { throw LoginRejection() }
        return Account(name: Self.account.username)
    }
}
