import RunnelTesting

/// Plays one script against one pipeline, as its subscriber, and notes each clause that is broken.
final class Trial {
    private let original: Script
    private let rig: Contract.Rig
    private var script: Script
    private var violations: [Contract.Violation] = []

    private var subscription: (any Subscription)?
    private var demand: Subscribers.Demand = .none
    private var isCancelled: Bool = false
    private var isCompleted: Bool = false

    /// A `deinit` can end the stream while a value is on its way, and no operator can call that value back.
    private var toleratesLateValues: Bool { !original.onDeinit.isEmpty }
    private var hasEnded: Bool { isCancelled || isCompleted }

    init(_ script: Script) {
        original = script
        rig = Contract.Rig(headStart: script.headStart)
        self.script = script
    }

    func run(_ build: (Contract.Rig) -> any Publisher) -> [Contract.Violation] {
        rig.onDeinit = { [weak self] in self?.somethingWasFreed() }
        subscribe(to: build(rig))
        script.steps.forEach(perform)
        end()

        if !rig.feeds.isEmpty {
            note(.cancellation, "\(rig.feeds.count) upstream subscriptions outlived the stream")
            for feed in rig.feeds { feed.cancel() }
        }
        _ = subscription.take()
        for kind in Token.Kind.allCases where rig.alive[kind, default: 0] > 0 {
            note(.release, "a \(kind) was never freed")
        }
        return violations
    }

    private func subscribe<P: Publisher>(to publisher: P) {
        publisher.subscribe(Auditor<P.Output, P.Failure>(trial: self, token: rig.token(for: .subscriber)))
    }

    private func end() {
        rig.scheduler.advance()
        if script.ending != .cancel {
            perform(.request(.unlimited))
            // Completing one source may start another, as in a retry, so this takes rounds.
            for _ in 0..<20 where !hasEnded {
                perform(script.ending == .fail ? .fail(feed: 0) : .finish(feed: 0))
                perform(.advance)
            }
        }
        if !hasEnded { perform(.cancel) }
        rig.scheduler.advance(by: .seconds(30))
    }

    private func perform(_ step: Script.Step) {
        switch step {
        case .request(let more):
            guard let subscription else { return }
            demand += more
            subscription.request(more)
        case .cancel:
            guard let subscription else { return }
            isCancelled = true
            subscription.cancel()
        case .send(let position): feed(at: position)?.send()
        case .finish(let position): feed(at: position)?.complete(failing: false)
        case .fail(let position): feed(at: position)?.complete(failing: true)
        case .advance: rig.scheduler.advance(by: .seconds(1))
        }
    }

    private func feed(at position: Int) -> Feed? {
        rig.feeds.isEmpty ? nil : rig.feeds[position % rig.feeds.count]
    }

    private func react(_ reactions: WritableKeyPath<Script, [Script.Step]>) {
        guard !script[keyPath: reactions].isEmpty else { return }
        perform(script[keyPath: reactions].removeFirst())
    }

    private func note(_ clause: Contract.Clause, _ detail: String) {
        violations.append(Contract.Violation(clause: clause, detail: detail, script: original))
    }

    // MARK: - Callbacks

    fileprivate func receive(subscription: any Subscription) {
        guard self.subscription == nil else { return note(.grammar, "a second subscription arrived") }
        self.subscription = subscription
        react(\.onSubscription)
    }

    fileprivate func receiveValue() -> Subscribers.Demand {
        if subscription == nil { note(.grammar, "a value came before the subscription") }
        if isCompleted, !toleratesLateValues { note(.grammar, "a value followed the completion") }
        if isCancelled, !toleratesLateValues { note(.cancellation, "a value followed the cancel") }
        if demand > 0 { demand -= 1 } else { note(.demand, "a value arrived that was not demanded") }
        react(\.onValue)
        let extra = Subscribers.Demand.max(script.extraDemand.isEmpty ? 0 : script.extraDemand.removeFirst())
        demand += extra
        return extra
    }

    fileprivate func receiveCompletion() {
        if subscription == nil { note(.grammar, "the completion came before the subscription") }
        if isCompleted { note(.grammar, "a second completion arrived") }
        isCompleted = true
        react(\.onCompletion)
    }

    private func somethingWasFreed() {
        react(\.onDeinit)
        // Most is freed as the stream ends, which is when an owner's `deinit` would cancel once more.
        if hasEnded, !original.onDeinit.isEmpty { perform(.cancel) }
    }
}

/// The subscriber. It is apart from the trial so that the trial can see it freed.
private final class Auditor<Input, Failure: Error>: Subscriber {
    private weak var trial: Trial?
    private let token: Token
    private var subscription: (any Subscription)?

    init(trial: Trial, token: Token) {
        self.trial = trial
        self.token = token
    }

    func receive(subscription: any Subscription) {
        // Keeping the subscription makes a cycle that the pipeline must break.
        self.subscription = subscription
        trial?.receive(subscription: subscription)
    }

    func receive(_ input: Input) -> Subscribers.Demand {
        trial?.receiveValue() ?? .none
    }

    func receive(completion: Subscribers.Completion<Failure>) {
        trial?.receiveCompletion()
    }
}
