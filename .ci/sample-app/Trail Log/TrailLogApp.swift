import SwiftUI

@main
struct TrailLogApp: App {
    var body: some Scene {
        WindowGroup { TrailListView(model: TrailListViewModel(trails: Trail.bundled)) }
    }
}
