import Combine
import Foundation
import RunnelTesting
import Testing

// A view model written for Apple's Combine, and its test.

final class SearchModel: ObservableObject {
    @Published var query = ""
    @Published private(set) var submitted = ""

    init() {
        $query
            .debounce(for: .milliseconds(300), scheduler: RunLoop.main)
            .assign(to: &$submitted)
    }
}

#if !canImport(Darwin)
@Test func submitsAfterAPause() {
    withVirtualTime { time in
        let model = SearchModel()
        model.query = "dune"
        time.advance(by: .milliseconds(299))
        #expect(model.submitted == "")
        time.advance(by: .milliseconds(1))
        #expect(model.submitted == "dune")
    }
}
#endif
