import Runnel
import ShowcaseLogin

struct LoginView: View {
    let model: LoginViewModel

    var body: Content {
        if model.account == nil {
            Text(model.hint, .dim)
            Spacer()
            field(.username, model.username)
            field(.password, model.password)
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
    private func field(_ name: LoginViewModel.Field, _ field: ValidatedField<String>) -> Content {
        let text = Binding {
            field.value
        } set: {
            field.value = $0
            field.touch()
        }
        TextField(name.rawValue, text: text, isSecure: name == .password)
        if let message = field.message { Text("    \(message)", .yellow) }
    }
}

extension Screen {
    convenience init(login model: LoginViewModel) {
        self.init(observing: model) { LoginView(model: model) }
        model.focusRequests.map(\.rawValue).bind(to: focus).store(in: bag)
    }
}

extension Tab {
    static func login(_ model: LoginViewModel) -> Tab {
        Tab(screen: Screen(login: model)) {
            if model.submit.isRunning { return .pending }
            let problem = model.username.message ?? model.password.message ?? model.submit.failure?.localizedDescription
            return problem.map(Outcome.failure) ?? .success
        }
    }
}
