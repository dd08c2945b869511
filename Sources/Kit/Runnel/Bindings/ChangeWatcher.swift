/// Turns the announcements of some models into one call on the main actor's next turn.
///
/// - States: quiet, or a call is due.
/// - Owner: a subscription. It holds the models weakly, and a call that is due does not keep it alive.
/// - Threads: the main actor, though the models may change on any.
@MainActor
final class ChangeWatcher {
    private struct Watched {
        weak var model: AnyObject?
        let subscription: AnyCancellable
    }

    var isWatching: Bool { !watched.isEmpty }

    private let onChange: @MainActor () -> Void
    private var watched: [ObjectIdentifier: Watched] = [:]
    private var isDue: Bool = false

    init(onChange: @escaping @MainActor () -> Void) {
        self.onChange = onChange
    }

    /// Listens to `models`, in place of any others.
    func watch(_ models: ChildModels.Models) {
        let old = exchange(&watched, with: [:])
        for (id, model) in models {
            let kept = old[id]?.model === model ? old[id] : nil
            watched[id] =
                kept ?? Watched(model: model, subscription: model.onWillChange { [weak self] in self?.callSoon() })
        }
    }

    func callSoon() {
        guard !exchange(&isDue, with: true) else { return }
        MainActor.runLater { [weak self] in
            self?.isDue = false
            self?.onChange()
        }
    }
}
