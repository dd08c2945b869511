import Runnel

/// A subject that first gives each new subscriber its most recent values.
///
/// A subscriber hears an unbroken run, with no gap and no repeat, whichever threads send and subscribe. Values that it
/// has no demand for are kept for it, without limit. After the completion, a new subscriber gets the recent values and
/// then that completion.
///
/// Values arrive on the sender's thread, unless a delivery to that subscriber is under way. Then they follow it, on its
/// thread.
public final class ReplaySubject<Output, Failure: Error>: Subject {
    private struct State {
        var recent: Backlog<Output> = Backlog()
        var completion: Subscribers.Completion<Failure>?
        var outlets: [Outlet<Output, Failure>] = []
        var upstreams: [AnyCancellable] = []
    }

    private let bufferSize: Int
    private let state: Locked<State> = Locked(State())

    /// Creates a subject that replays up to `bufferSize` values. `Int.max` keeps them all.
    ///
    /// - Precondition: `bufferSize` is not negative.
    public init(bufferSize: Int) {
        require(bufferSize >= 0, "A replay buffer cannot hold \(bufferSize) values.")
        self.bufferSize = bufferSize
    }

    var hasCompleted: Bool { state.withLock { $0.completion != nil } }

    /// Sends `value` to the subscribers and keeps it for later ones, unless the subject has completed.
    public func send(_ value: Output) {
        // Queuing under the lock gives every subscriber the same order. The evicted value is released outside it.
        let (outlets, _): ([Outlet<Output, Failure>], Output?) = state.withLock { state in
            guard state.completion == nil else { return ([], nil) }
            for outlet in state.outlets { outlet.enqueue(value) }
            state.recent.append(value)
            return (state.outlets, state.recent.count > bufferSize ? state.recent.popFirst() : nil)
        }
        for outlet in outlets { outlet.drain() }
    }

    /// Ends the stream for present and later subscribers. Only the first completion counts.
    public func send(completion: Subscribers.Completion<Failure>) {
        let outlets: [Outlet<Output, Failure>] = state.withLock { state in
            guard state.completion == nil else { return [] }
            defer { state.outlets = [] }
            state.completion = completion
            return state.outlets
        }
        for outlet in outlets { outlet.send(completion: completion) }
    }

    /// Asks an upstream for all its values, and cancels it when the subject is freed.
    public func send(subscription: any Subscription) {
        state.withLock { $0.upstreams.append(AnyCancellable(subscription)) }
        subscription.request(.unlimited)
    }

    /// Attaches `subscriber`.
    public func receive(subscriber: some Subscriber<Output, Failure>) {
        OutletPublisher(start: attach).subscribe(subscriber)
    }

    private func attach(_ outlet: Outlet<Output, Failure>) {
        state.withLock { state in
            for value in state.recent.elements { outlet.enqueue(value) }
            if let completion = state.completion {
                outlet.enqueue(completion: completion)
            } else {
                state.outlets.append(outlet)
            }
        }
        outlet.own(AnyCancellable { self.state.withLock { $0.outlets.removeAll { $0 === outlet } } })
        outlet.drain()
    }
}

extension ReplaySubject: Sendable where Output: Sendable {}
