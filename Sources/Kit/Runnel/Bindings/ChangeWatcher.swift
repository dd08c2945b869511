/// Turns the announcements of a model and its children into one call on the main actor's next turn.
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

    private let children: @MainActor () -> ChildModels.Models
    private let onChange: @MainActor () -> Void
    private var watched: [ObjectIdentifier: Watched] = [:]
    private var isDue: Bool = false

    init(children: @escaping @MainActor () -> ChildModels.Models, onChange: @escaping @MainActor () -> Void) {
        self.children = children
        self.onChange = onChange
        watchChildren()
    }

    func callSoon() {
        guard !exchange(&isDue, with: true) else { return }
        MainActor.runLater { [weak self] in
            guard let self else { return }
            isDue = false
            // The change may have replaced a child.
            watchChildren()
            onChange()
        }
    }

    private func watchChildren() {
        let children = children()
        let old = exchange(&watched, with: [:])
        for (id, child) in children {
            let kept = old[id]?.model === child ? old[id] : nil
            watched[id] =
                kept ?? Watched(model: child, subscription: child.onWillChange { [weak self] in self?.callSoon() })
        }
    }
}
