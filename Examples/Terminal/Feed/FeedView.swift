import Runnel
import ShowcaseFeed

struct FeedView: View {
    let model: FeedViewModel

    var body: Content {
        Picker("Source", selection: Binding(model, \.source), options: FeedSource.allCases, title: \.title)
        Spacer()
        List("items", model.pager.items, onReachEnd: model.pager.loadMore) { item in
            Text(String(item.id), .dim).padded(to: 3, .trailing) + "  " + Text(item.text)
        }
        if model.pager.phase.failure == nil {
            Text(model.status, .bold)
            Button("Refresh", key: .control("r"), action: model.pager.refresh)
        } else {
            Text(model.status, .red)
            Button("Retry", key: .control("r"), action: model.pager.retry)
        }
    }
}

extension Tab {
    static func feed(_ model: FeedViewModel) -> Tab {
        Tab(screen: Screen(observing: model) { FeedView(model: model) }) {
            switch model.pager.phase {
            case .failed: .failure(model.status)
            // The source that never answers is as settled as it will get.
            case .loading where model.source != .loading: .pending
            default: .success
            }
        }
    }
}
