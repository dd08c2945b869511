import RunnelSwiftUI
import ShowcaseFeed
import SwiftUI

struct FeedScreen: View {
    @StateObject private var model: FeedViewModel = FeedViewModel()

    var body: some View {
        VStack {
            Picker("Source", selection: $model.source) {
                ForEach(FeedSource.allCases, id: \.self) { source in Text(source.title) }
            }
            .pickerStyle(.segmented)
            .padding()
            PagedList(model.pager) { item in
                Text(item.text)
            } empty: {
                Text(model.status)
            }
        }
    }
}
