extension AnyCancellable {
    /// One token for several subscriptions.
    package static func all(_ cancellables: any Cancellable...) -> AnyCancellable {
        AnyCancellable(CancellableBag(cancellables))
    }

    /// A token that runs `cancel` on the main actor, whichever thread cancels or frees it.
    ///
    /// A plain `AnyCancellable` whose closure is written in main-actor code traps if another thread frees it.
    public static func onMainActor(_ cancel: @escaping @MainActor () -> Void) -> AnyCancellable {
        AnyCancellable { MainActor.runSoonest(cancel) }
    }
}

extension Task {
    /// A token that cancels the task.
    var cancellable: AnyCancellable { AnyCancellable { cancel() } }
}
