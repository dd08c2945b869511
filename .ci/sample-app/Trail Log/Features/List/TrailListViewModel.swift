import Combine
import SwiftUI
import os.log

@MainActor
final class TrailListViewModel: ObservableObject {
    @Published var query = ""
    @Published var path = NavigationPath()
    @Published private(set) var rows: [ListRow]
    @AppStorage("showsMiles") var showsMiles = false

    private let logger = Logger(subsystem: Bundle.main.bundleIdentifier!, category: "list")
    private var cancellables: Set<AnyCancellable> = []

    init(trails: [Trail]) {
        rows = trails.map(ListRow.init)
        $query
            .dropFirst()
            .debounce(for: .milliseconds(50), scheduler: DispatchQueue.main)
            .sink { [weak self] query in
                self?.logger.info("Searching for \(query) in \(trails.count) trails")
                withAnimation(.easeInOut) { self?.rows = trails.filter { $0.name.hasPrefix(query) }.map(ListRow.init) }
            }
            .store(in: &cancellables)
    }

    func delete(at offsets: IndexSet) { rows.remove(atOffsets: offsets) }
    func select(_ row: ListRow) { path.append(row.trail) }
    func openHelp() { UIApplication.shared.open(URL(string: "https://example.com/help")!) }
}
