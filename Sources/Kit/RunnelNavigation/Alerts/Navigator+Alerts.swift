extension Navigator {
    /// Tells the user something, after any alerts that are waiting.
    ///
    /// It shows even if this screen has closed, as the news of a failed save must.
    public func alert(_ title: String, message: String? = nil, button: String = "OK") {
        router?.enqueue(PresentedAlert(title, message: message, buttons: [(button, .cancel)], router: router))
    }

    /// Asks the user a question, after any alerts that are waiting. It needs at least one button. It closes with this
    /// screen, or when the task is cancelled.
    ///
    ///     await navigator.ask("Save the draft?", buttons: [.normal("Save", true), .destructive("Delete", false)])
    ///
    /// - Returns: The value of the button that was pressed, or `nil` if the alert closed in any other way.
    public func ask<Value>(_ title: String, message: String? = nil, buttons: [AlertButton<Value>]) async -> Value? {
        guard scope != nil else { return nil }
        let labels = buttons.map { ($0.title, $0.role) }
        let pressed: Int? = await AwaitedResult.wait(through: self) { result in
            router?.enqueue(
                PresentedAlert(title, message: message, buttons: labels, router: router, asker: scope, result: result))
        }
        return pressed.flatMap { buttons[$0].value }
    }

    /// Asks whether to do something that loses data, and returns `true` only if its button was pressed.
    public func confirm(
        _ title: String, message: String? = nil, destructive: String, cancel: String = "Cancel"
    ) async -> Bool {
        await ask(title, message: message, buttons: [.cancel(cancel), .destructive(destructive, true)]) ?? false
    }
}
