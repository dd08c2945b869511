import Foundation
import Runnel
import ShowcaseSupport

/// A pretend service. Between them, the six take a `Pager` through all its phases.
///
/// The raw value is the source's name on the command line.
public enum FeedSource: String, CaseIterable, Sendable {
    /// Never answers.
    case loading
    /// Always fails.
    case error
    /// Has no items.
    case empty
    /// Has one short page.
    case single
    /// Has the story, ten items to a page.
    case paged
    /// Answers one request with the whole story, item by item.
    case stream

    typealias Pages = AnyPublisher<Page<FeedItem, Int>, Problem>

    private static let pageSize: Int = 10

    /// Its name in a picker.
    public var title: String { rawValue.capitalized }

    /// Requests the page with this number, counted from 0.
    func page(_ number: Int, on scheduler: AnyScheduler) -> Pages {
        func answer(_ reply: Result<Pages.Output, Problem>, after wait: Int = 500) -> Pages {
            Just(reply).delay(for: .milliseconds(wait), scheduler: scheduler).flatMap(\.publisher).eraseToAnyPublisher()
        }

        switch self {
        case .loading:
            return Empty(completeImmediately: false).eraseToAnyPublisher()
        case .error:
            return answer(.failure(Problem("The feed could not be loaded: this source always fails.")))
        case .empty:
            return answer(.success(Page(items: [])))
        case .single:
            return answer(.success(Page(items: FeedItem.few)))
        case .paged:
            let rest = FeedItem.story.dropFirst(number * Self.pageSize)
            let next = rest.count > Self.pageSize ? number + 1 : nil
            return answer(.success(Page(items: Array(rest.prefix(Self.pageSize)), next: next)))
        case .stream:
            return FeedItem.story.publisher
                .flatMap(maxPublishers: .max(1)) { answer(.success(Page(items: [$0])), after: 200) }
                .eraseToAnyPublisher()
        }
    }
}
