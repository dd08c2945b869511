import RunnelUIKit
import ShowcaseLogin
import UIKit

final class LoginController: ColumnController<LoginViewModel> {
    override func viewDidLoad() {
        super.viewDidLoad()
        let (username, password) = (UITextField.make("User name"), UITextField.make("Password"))
        password.isSecureTextEntry = true
        let (logIn, logOut) = (UIButton.make("Log In"), UIButton.make("Log Out"))
        let spinner = UIActivityIndicatorView(style: .medium)
        let status = UILabel.make()
        let form = UIStackView(arrangedSubviews: [
            UILabel.make(model.hint, style: .footnote),
            username, bind(username, to: model.username),
            password, bind(password, to: model.password),
            logIn,
        ])
        form.axis = .vertical
        form.spacing = 8
        stack(form, spinner, status, logOut, UIView())

        logIn.runnel.bind(to: model.submit).store(in: bag)
        logOut.runnel.taps.bind(to: model) { model, _ in model.logOut() }.store(in: bag)
        model.submit.$isRunning.bind(to: spinner.runnel.isSpinning).store(in: bag)
        model.publisher(observing: \.status).bind(to: status.runnel.text).store(in: bag)
        model.$account.map { $0 != nil }.bind(to: form.runnel.isHidden).store(in: bag)
        model.$account.map { $0 != nil }.bind(to: logOut.runnel.isVisible).store(in: bag)
        // Leaving a field touches it, so that must happen before a success resets the form.
        model.submit.$isRunning.filter { $0 }.bind(to: form) { form, _ in form.endEditing(true) }.store(in: bag)
        // UIKit takes the focus from a field after its Return action has run, so a request for the focus waits for the
        // next turn.
        model.focusRequests.receive(on: DispatchQueue.main)
            .sink { ($0 == .username ? username : password).becomeFirstResponder() }
            .store(in: bag)
    }

    /// Returns a label for the field's message.
    private func bind(_ input: UITextField, to field: ValidatedField<String>) -> UILabel {
        let message = UILabel.problem()
        input.runnel.text.bind(to: field, \.value).store(in: bag)
        input.runnel.events(.editingDidEnd).bind(to: field) { field, _ in field.touch() }.store(in: bag)
        input.runnel.returns.bind(to: model) { model, _ in model.logIn() }.store(in: bag)
        field.$message.bind(to: message.runnel.text).store(in: bag)
        return message
    }
}
