import Runnel

/// The tries at one fetch, page or mutation: when one may begin, and what follows a failure.
///
/// - Owner: a node, which it marks whenever it can go on, and which then calls ``advance(if:)``.
@MainActor
final class Work<Reply> {
    private enum Phase {
        case ready, paused, running, recovering
    }

    /// When the latest try began.
    private(set) var start: Tick = .max

    private weak var owner: Node?
    private let client: QueryClient
    private let retry: QueryRetry
    /// Whether this is a mutator's call. Such a call is tried again after any failure while offline, and `retry` also
    /// covers a failure to refresh its session.
    private let isDurable: Bool
    private let make: () -> Request<Reply>
    private let end: (Result<Reply, any Error>, _ start: Tick) -> Void
    private var phase: Phase = .ready
    private var call: Call?
    private var failureCount: Int = 0
    private var isSessionJustRefreshed: Bool = false

    var isRunning: Bool { phase == .running }
    var activity: QueryActivity { phase == .paused ? .paused : .fetching }

    init(
        for owner: Node, client: QueryClient, retry: QueryRetry, isDurable: Bool = false,
        make: @escaping () -> Request<Reply>,
        end: @escaping (Result<Reply, any Error>, _ start: Tick) -> Void
    ) {
        self.owner = owner
        self.client = client
        self.retry = retry
        self.isDurable = isDurable
        self.make = make
        self.end = end
    }

    /// Begins a try, unless one is under way or it has to pause.
    func advance(if isAllowed: Bool) {
        guard phase == .ready || phase == .paused else { return }
        guard isAllowed else {
            // The session may expire again before the pause is over.
            (phase, isSessionJustRefreshed) = (.paused, false)
            return
        }
        (phase, start) = (.running, QueryClock.tick())
        call = Call(make) { [weak self] result in
            guard let self else { return }
            if case .failure(let error) = result, recover(from: error) { return }
            finish(result)
        }
    }

    /// Drops the try in hand. The next ``advance(if:)`` begins another.
    func cancel() {
        call.take()?.cancel()
        (phase, start) = (.ready, .max)
    }

    private func finish(_ result: Result<Reply, any Error>) {
        owner?.markDirty()
        end(result, start)
    }

    /// Returns whether there will be another try.
    private func recover(from error: any Error) -> Bool {
        let isExpired = client.session.isExpired(error)
        let isRetried = retry.limit > 0 && !(error is CancellationError) && retry.shouldRetry(error)
        if !client.conditions.isOnline { return (isExpired || isRetried || isDurable) && wait(for: nil) }
        guard isExpired || isRetried else { return false }
        if exchange(&isSessionJustRefreshed, with: isExpired), isExpired { return false }
        if isExpired { return wait { [client, start] in client.session.renewal(after: start) } }
        guard failureCount < retry.limit else { return false }
        failureCount += 1
        return wait { [client, delay = retry.backoff.delay(failureCount)] in client.clock.timer(delay) }
    }

    private func wait(for request: (() -> Request<Void>)?) -> Bool {
        phase = request == nil ? .ready : .recovering
        owner?.markDirty()
        call = request.map { request in
            Call(request) { [weak self] result in
                guard let self else { return }
                if let error = result.failure, client.conditions.isOnline {
                    if !isDurable || !recover(from: error) { finish(.failure(error)) }
                } else {
                    _ = wait(for: nil)
                }
            }
        }
        return true
    }
}
