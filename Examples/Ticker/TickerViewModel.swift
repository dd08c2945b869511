import Foundation
import Runnel

/// Live prices in sections that reorder as they move.
///
///     feed ── fold into a Market ── throttle ──┐
///                                              ├── make a TickerBoard ── throttle ── board
///     threshold, exchange rate ────────────────┘
///     └──────────────────── background ─────────────────────────────┘    └── main ──┘
///
/// Every tick is folded in, so none is lost, and a throttle keeps only the newest result, so nothing queues.
@MainActor
public final class TickerViewModel: ObservableObject {
    /// The shortest time between two boards.
    nonisolated static let refreshInterval: Duration = .milliseconds(100)

    // Inputs

    /// Converted prices above this signal a buy. Empty for no signal.
    @Published public var buyThreshold: String

    /// What prices are multiplied by. Empty for 1.
    @Published public var exchangeRate: String

    // Outputs

    @Published public private(set) var board: TickerBoard = TickerBoard(market: Market(), terms: Terms())

    /// The last tick of each board, then the feed's finish or failure: a stream for a view's `Binder`.
    public var lastTicks: AnyPublisher<Tick, FeedFailure> {
        $board
            .flatMap { [(tick: $0.lastTick, status: .live), (tick: nil, status: $0.status)].publisher }
            .prefix { $0.status != .finished }
            .map { tick, status -> Result<Tick?, FeedFailure>.Publisher in
                if case .failed(let reason) = status { .init(FeedFailure(reason)) } else { .init(.success(tick)) }
            }
            .switchToLatest()
            .compactMap { $0 }
            .eraseToAnyPublisher()
    }

    /// Where the prices come from.
    public let sourceLabel: String

    /// What is wrong with the threshold. Until it is mended, the last good one holds.
    public var buyThresholdProblem: String? { TypedAmount(buyThreshold).problem }

    /// What is wrong with the exchange rate. Until it is mended, the last good one holds.
    public var exchangeRateProblem: String? { TypedAmount(exchangeRate).problem }

    private var runningFeed: AnyCancellable?

    /// Starts the feed, which runs until the model is released.
    ///
    /// - Parameters:
    ///   - background: A serial scheduler.
    ///   - main: A scheduler that runs its work on the main actor.
    public init(
        feed: any PriceFeed = SimulatedFeed(),
        buyThreshold: String = "",
        exchangeRate: String = "",
        background: AnyScheduler = AnyScheduler(DispatchQueue(label: "Ticker")),
        main: AnyScheduler = .main
    ) {
        self.buyThreshold = buyThreshold
        self.exchangeRate = exchangeRate
        sourceLabel = feed.label

        let events = FeedSubject()
        Self.boards(of: events, buyThreshold: $buyThreshold, exchangeRate: $exchangeRate, on: background)
            .throttle(for: AnyScheduler.Stride(Self.refreshInterval), scheduler: main, latest: true)
            .assign(to: &$board)
        runningFeed = feed.start(sendingTo: events, on: background)
    }

    /// It is nonisolated because a closure that is written on the main actor traps when it is called off it.
    private nonisolated static func boards(
        of events: FeedSubject, buyThreshold: Published<String>.Publisher, exchangeRate: Published<String>.Publisher,
        on background: AnyScheduler
    ) -> some Publisher<TickerBoard, Never> {
        func amounts(_ texts: Published<String>.Publisher) -> some Publisher<Decimal?, Never> {
            texts.map(TypedAmount.init).scan(nil) { lastGood, typed in typed.problem == nil ? typed.value : lastGood }
        }
        let terms = amounts(exchangeRate)
            .combineLatest(amounts(buyThreshold)) { Terms(exchangeRate: $0 ?? 1, buyThreshold: $1) }
            .removeDuplicates()
            .receive(on: background)

        return events.map(Market.Step.events)
            .append(.end(nil))
            .catch { Just(.end($0)) }
            .scan(Market()) { $0.after($1) }
            .throttle(for: AnyScheduler.Stride(refreshInterval), scheduler: background, latest: true)
            .combineLatest(terms, TickerBoard.init)
    }
}
