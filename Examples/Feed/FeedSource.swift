import Foundation
import Runnel

/// A pretend service. Between them, the six take a `Pager` through all its phases.
///
/// The raw value is the source's name on the command line.
package enum FeedSource: String, CaseIterable, Sendable {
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

    private static let pageSize: Int = 10

    /// Its name in a picker.
    package var title: String { rawValue.capitalized }

    /// Requests the page with this number, counted from 0.
    func page(_ number: Int, on scheduler: AnyScheduler) -> AnyPublisher<Page<FeedItem, Int>, FeedOutage> {
        typealias Reply = Result<Page<FeedItem, Int>, FeedOutage>

        func answer(_ reply: Reply, after wait: AnyScheduler.Stride = .milliseconds(500))
            -> AnyPublisher<Page<FeedItem, Int>, FeedOutage>
        {
            Just(reply).delay(for: wait, scheduler: scheduler).flatMap(\.publisher).eraseToAnyPublisher()
        }

        switch self {
        case .loading:
            return Empty(completeImmediately: false).eraseToAnyPublisher()
        case .error:
            return answer(.failure(FeedOutage()))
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
                .flatMap(maxPublishers: .max(1)) { answer(.success(Page(items: [$0])), after: .milliseconds(200)) }
                .eraseToAnyPublisher()
        }
    }
}

/// The failure of ``FeedSource/error``.
struct FeedOutage: LocalizedError {
    var errorDescription: String? { "The feed could not be loaded: this source always fails." }
}
