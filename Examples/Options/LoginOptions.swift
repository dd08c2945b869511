import ShowcaseLogin

package struct LoginOptions: AppOptions {
    package static let command: String = "login"
    package static let help: String = """
        [--user NAME] [--url URL]
        A login form, for a sample account unless --url is given.
        --user  logs in at once, with the password in \(passwordVariable)
        --url   where to POST the user name and password, as JSON
        """

    // Not an option, since a command line shows in the process list and stays in the shell's history.
    private static let passwordVariable: String = "SHOWCASE_PASSWORD"

    private var authenticator: any Authenticator = SampleAuthenticator()
    private var credentials: Credentials?

    package init() {}

    package init(_ arguments: inout Arguments) throws(UsageError) {
        if let url = try arguments.webAddress("--url") { authenticator = WebAuthenticator(url: url) }
        guard let username = try arguments.text("--user") else { return }
        let password = arguments.environment[Self.passwordVariable]
        guard password != nil || arguments.isInteractive else {
            throw UsageError("--user needs the password in \(Self.passwordVariable).")
        }
        credentials = Credentials(username: username, password: password ?? "")
    }

    @MainActor
    package func makeViewModel() -> LoginViewModel {
        let model = LoginViewModel(authenticator: authenticator)
        if let credentials {
            model.username.value = credentials.username
            model.password.value = credentials.password
            model.logIn()
        }
        return model
    }
}
