import Runnel
import ShowcaseLogin
import ShowcaseOptions
import ShowcaseTerminalUI

struct LoginView: View {
    let model: LoginViewModel

    var body: Content {
        if model.account == nil {
            Text(model.hint, .dim)
            Spacer()
            field("User name", model.username)
            field("Password", model.password, isSecure: true)
            Spacer()
            Button("Log in", key: .enter, isEnabled: model.submit.isEnabled, action: model.logIn)
            if let status = model.status { Text(status, model.submit.failure == nil ? .dim : .red) }
            if model.submit.isRunning { Button("Cancel", key: .escape, action: model.submit.cancel) }
        } else {
            Text(model.status ?? "", .green)
            Spacer()
            Button("Log out", key: .escape, action: model.logOut)
        }
    }

    /// A terminal field does not report losing the focus, so its message shows from the first edit.
    @ViewBuilder
    private func field(_ label: String, _ field: ValidatedField<String>, isSecure: Bool = false) -> Content {
        let text = Binding {
            field.value
        } set: {
            field.value = $0
            field.touch()
        }
        TextField(label, text: text, isSecure: isSecure)
        if let message = field.message { Text("    \(message)", .yellow) }
    }
}

extension Tab {
    static func login(_ options: LoginOptions) -> Tab {
        let model = options.makeViewModel()
        return Tab(title: "Login", screen: Screen(observing: model) { LoginView(model: model) }) {
            if model.submit.isRunning { return .pending }
            let problem = model.username.message ?? model.password.message ?? model.submit.failure?.localizedDescription
            return problem.map(Outcome.failure) ?? .success
        }
    }
}
