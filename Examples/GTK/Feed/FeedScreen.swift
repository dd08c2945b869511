#if GTK
import Foundation
import RunnelGTK
import ShowcaseFeed

@MainActor
func feedScreen(_ model: FeedViewModel) -> GTKWidget {
    let source: GTKDropDown<FeedSource> = picker(title: \.title)
    source.selection.bind(to: model, \.source).store(in: source.bag)

    let pager = model.pager
    let list = GTKListView<FeedItem>(gtk_list_view_new(nil, nil)) { item in
        label(item.map(\.text)).truncating().with("height-request", 28)
    }
    pager.$state.map(\.items).bind(to: list.rows).store(in: list.bag)
    list.nearEnd.sink { pager.loadMore() }.store(in: list.bag)

    let status = model.publisher(observing: \.status)
    let failure = pager.$state.map { $0.phase.failure?.localizedDescription }
    // The status goes in the middle of an empty list, and under any other.
    let statuses = status.combineLatest(pager.$state) { status, state in
        (text: state.phase.failure == nil ? status : nil, isListEmpty: state.items.isEmpty)
    }

    return column(
        spacing: 12,
        row(
            spacing: 8, caption("_Source", for: source), source.focusedWhenShown(),
            button("Refresh", action: pager.refresh).expanding().aligned(GTK_ALIGN_END)),
        banner(failure, action: button("Retry", action: pager.retry)),
        listCard(list.named("Feed"), placeholder: statuses.map { $0.isListEmpty ? $0.text : nil }),
        row(
            spacing: 8,
            label(statuses.map { $0.isListEmpty ? "" : $0.text ?? "" }).styled("dim-label", "small").expanding(),
            spinner(while: pager.$state.map { $0.phase == .loading }))
    )
    .styled("screen").onShortcut("F5", action: pager.refresh).owning(model)
}
#endif
