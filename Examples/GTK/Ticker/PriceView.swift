#if GTK
import RunnelGTK
import ShowcaseTicker

/// A custom view that takes a whole stream through one binder: its values, its failure and its finish.
@MainActor
final class PriceView {
    /// The last tick, and whether more are to come.
    let widget: GTKWidget
    /// Shows why the feed failed, if it has.
    let failure: GTKWidget

    private let state: CurrentValueSubject<String, Never> = CurrentValueSubject("Live")
    private let price: CurrentValueSubject<String, Never> = CurrentValueSubject("")
    private let reason: CurrentValueSubject<String?, Never> = CurrentValueSubject(nil)

    init() {
        let tick = label(price).truncating().figure(width: 12).styled("strong")
        widget = row(spacing: 12, tick, label(state).styled("dim-label")).named("Last tick")
        failure = banner(reason)
    }

    var ticks: Binder<Tick, FeedFailure> {
        Binder(
            self,
            onValue: { view, tick in view.price.value = tick.description },
            onFailure: { view, failure in
                view.state.value = "Failed"
                view.reason.value = failure.message
            },
            onFinish: { view in view.state.value = "Finished" }
        )
    }
}
#endif
