import SwiftUI

struct TrailListView: View {
    @ObservedObject var model: TrailListViewModel

    var body: some View {
        NavigationStack(path: $model.path) {
            List(model.rows, id: \.self) { Text($0.trail.name).foregroundStyle($0.tint) }.searchable(text: $model.query)
        }
    }
}

#Preview {
    TrailListView(model: TrailListViewModel(trails: []))
}
