import Runnel
import ShowcaseTicker

/// A custom view that takes a whole stream through one binder: its values, its failure and its finish.
@MainActor
final class PriceView: View {
    private var price: Text = Text("none", .dim)
    private var ending: Text = ""

    var ticks: Binder<Tick, FeedFailure> {
        Binder(
            self,
            onValue: { view, tick in view.price = Text(tick.description, .bold) },
            onFailure: { view, failure in view.ending = Text("  Feed failed: \(failure.message)", .red) },
            onFinish: { view in view.ending = Text("  Feed finished.", .dim) }
        )
    }

    var body: Content {
        Text("Last tick: ") + price + ending
    }
}
