import Runnel

extension Workload {
    /// A pager filling up, with a view that keeps the latest items. An event is one item, so a cost that is the same
    /// at ten times the size means linear time.
    static let paging: [Workload] = [
        Workload(name: "pager, pages of 10", size: 10_000) { meter in
            try await meter.fillPager { count, cursor in
                let end = min(cursor + 10, count)
                return Just(Page(items: (cursor..<end).map(String.init), next: end < count ? end : nil))
            }
        },
        Workload(name: "pager, stream", size: 10_000) { meter in
            try await meter.fillPager { count, _ in
                (0..<count).lazy.map { Page<String, Int>(items: [String($0)]) }.publisher
            }
        },
    ]
}

@MainActor
private final class ListView {
    var items: [String] = []
}

extension Meter {
    /// Times loading ``size`` items from `request`, which is given that count and a cursor.
    @MainActor
    fileprivate func fillPager<Request: Publisher<Page<String, Int>, Never>>(
        from request: @escaping @MainActor (Int, Int) -> Request
    ) throws {
        for _ in 0..<3 {
            let pager = Pager(first: 0) { request(self.size, $0) }
            let view = ListView()
            let binding = pager.$state.map(\.items).bind(to: view, \.items)
            time(events: size) {
                while pager.phase == .moreToLoad { pager.loadMore() }
            }
            binding.cancel()
            try check(view.items.elementsEqual((0..<size).lazy.map(String.init)), is: true)
        }
    }
}
