import Foundation
import Runnel

/// A form that logs in once it is valid.
@MainActor
public final class LoginViewModel: ObservableObject {
    /// A part of the form. The raw value is its label.
    public enum Field: String, Sendable {
        case username = "User name"
        case password = "Password"
    }

    // Inputs
    public let username: ValidatedField<String> = ValidatedField("", rules: [.required("Enter your user name.")])
    public let password: ValidatedField<String> = ValidatedField(
        "", rules: [.minimumLength(6, "A password has at least 6 characters.")])
    public let submit: Command<Void, Account>

    // Outputs
    /// Who is logged in. While nobody is, the form should show.
    @Published public private(set) var account: Account?
    /// What to type, or where it goes.
    public let hint: String
    /// Where typing should go on. It is an event and not state, because the user may then move the focus elsewhere.
    public let focusRequests: OneShotEvents<Field> = OneShotEvents()

    private let form: FormState
    private let bag: CancellableBag = CancellableBag()

    public init(authenticator: any Authenticator = SampleAuthenticator()) {
        hint = authenticator.hint
        form = FormState(username, password)
        submit = Command(enabledWhen: form.$isValid) { [username, password] in
            let name = username.value.trimmingCharacters(in: .whitespacesAndNewlines)
            return try await authenticator.logIn(with: Credentials(username: name, password: password.value))
        }

        // An attempt and its rejection are about what was typed then, so an edit ends both.
        form.edits.bind(to: submit) { submit, _ in submit.reset() }.store(in: bag)
        submit.results
            .bind(to: self) { model, account in
                model.account = account
                model.form.reset()
            }
            .store(in: bag)
        forwardChanges(of: form, submit).store(in: bag)
    }

    /// Progress, the reason for a failure, or the welcome; `nil` when there is nothing to say.
    public var status: String? {
        if let account { return "Welcome, \(account.name). You are logged in." }
        return submit.isRunning ? "Logging in…" : submit.failure?.localizedDescription
    }

    /// Logs in if the form is valid, and otherwise shows what it lacks: what the return key should do.
    public func logIn() {
        form.touchAll()
        submit.execute()
        if !form.isValid { focusRequests.send(username.isValid ? .password : .username) }
    }

    public func logOut() {
        account = nil
        focusRequests.send(.username)
    }
}
