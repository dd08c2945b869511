/// One piece of work, in any of the forms that the kit's state types accept.
@MainActor
package struct Request<Reply> {
    /// Starts the work. It stores the token first, so that work which answers while it is being started can be
    /// cancelled.
    package typealias Start = (
        _ storeToken: (AnyCancellable) -> Void, _ report: @escaping @MainActor (RequestNews<Reply>) -> Void
    ) -> Void

    package let start: Start

    package init(start: @escaping Start) {
        self.start = start
    }

    package static func publisher<P: Publisher>(_ publisher: P) -> Request where P.Output == Reply {
        Request { storeToken, report in
            publisher.sinkOnMainActor(
                storingFirst: storeToken,
                receiveCompletion: { completion in
                    if case .failure(let error) = completion { report(.failed(error)) } else { report(.finished) }
                },
                receiveValue: { report(.value($0, isLast: false)) }
            )
        }
    }

    package static func task(_ work: @escaping @MainActor () async throws -> Reply) -> Request {
        Request { storeToken, report in
            let task = Task {
                guard !Task.isCancelled else { return }
                do { report(.value(try await work(), isLast: true)) } catch { report(.failed(error)) }
            }
            storeToken(task.cancellable)
        }
    }

    /// The same work, with each reply transformed.
    package func map<Mapped>(_ transform: @escaping @MainActor (Reply) -> Mapped) -> Request<Mapped> {
        Request<Mapped> { storeToken, report in start(storeToken) { report($0.map(transform)) } }
    }

    /// The same work, with all the replies that it gives while it is being started as one.
    func batched() -> Request<[Reply]> {
        Request<[Reply]> { storeToken, report in
            var early: [RequestNews<Reply>]? = []
            start(storeToken) { news in if early?.append(news) == nil { report(news.map { [$0] }) } }
            let news = early.take() ?? []
            let replies = news.compactMap { if case .value(let reply, _) = $0 { Optional.some(reply) } else { nil } }
            if case .failed(let error) = news.last {
                if !replies.isEmpty { report(.value(replies, isLast: false)) }
                report(.failed(error))
            } else if let last = news.last {
                report(.value(replies, isLast: last.isFinal))
            }
        }
    }
}

/// What a ``Request`` reports.
package enum RequestNews<Reply> {
    /// `isLast` stands for the finish too, where that is known, so that state can change in one step.
    case value(Reply, isLast: Bool)
    case finished
    case failed(any Error)

    /// Whether nothing more will be heard from the request.
    package var isFinal: Bool {
        if case .value(_, let isLast) = self { isLast } else { true }
    }

    fileprivate func map<Mapped>(_ transform: (Reply) -> Mapped) -> RequestNews<Mapped> {
        switch self {
        case .value(let reply, let isLast): .value(transform(reply), isLast: isLast)
        case .finished: .finished
        case .failed(let error): .failed(error)
        }
    }
}
