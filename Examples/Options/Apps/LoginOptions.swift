import ShowcaseLogin
import ShowcaseSupport

enum LoginOptions {
    static let help: String = """
        login [--user NAME] [--url URL]
        A login form, for a sample account unless --url is given.
        --user  logs in at once, with the password in SHOWCASE_PASSWORD
        --url   where to POST the user name and password, as JSON
        """

    static func read(_ arguments: inout Arguments) throws -> Maker<LoginViewModel> {
        let authenticator: any Authenticator =
            try arguments.webAddress("--url").map { WebAuthenticator(url: $0) } ?? SampleAuthenticator()
        guard let username = try arguments.text("--user") else {
            return { LoginViewModel(authenticator: authenticator) }
        }
        // Not an option, since a command line shows in the process list and stays in the shell's history.
        let password = arguments.environment["SHOWCASE_PASSWORD"]
        guard password != nil || arguments.isInteractive else {
            throw Problem("--user needs the password in SHOWCASE_PASSWORD.")
        }
        return {
            let model = LoginViewModel(authenticator: authenticator)
            model.username.value = username
            model.password.value = password ?? ""
            model.logIn()
            return model
        }
    }
}
