import Runnel
import ShowcaseFeed

package struct FeedOptions: AppOptions {
    package static let command: String = "feed"
    package static let help: String = """
        [--source loading|error|empty|single|paged|stream]
        A paged list over a pretend service. Printing waits for the first request:
        one page of paged (the default), or all 35 seconds of stream.
        """

    private var source: FeedSource = .paged

    package init() {}

    package init(_ arguments: inout Arguments) throws(UsageError) {
        source = try arguments.choice("--source") ?? source
    }

    @MainActor
    package func makeViewModel(scheduler: AnyScheduler = .main) -> FeedViewModel {
        FeedViewModel(source: source, scheduler: scheduler)
    }
}
