import ShowcaseFeed

enum FeedOptions {
    static let help: String = """
        feed [--source loading|error|empty|single|paged|stream]
        A paged list over a pretend service. Printing waits for the first request:
        one page of paged (the default), or all 35 seconds of stream.
        """

    static func read(_ arguments: inout Arguments) throws -> Maker<FeedViewModel> {
        let source: FeedSource = try arguments.choice("--source") ?? .paged
        return { FeedViewModel(source: source) }
    }
}
