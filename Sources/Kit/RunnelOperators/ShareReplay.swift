import Runnel

extension Publisher {
    /// Shares one subscription to this publisher, and gives a late subscriber the last `count` values first.
    ///
    /// The first subscriber starts the upstream, with unlimited demand. Once that has completed it is never subscribed
    /// to again: newcomers get the replay and the completion. If all subscribers cancel before then, the upstream is
    /// cancelled, and the next subscriber gets the replay and starts it afresh.
    /// `share(replay:scope:)` has other rules.
    ///
    /// - Precondition: `count` is not negative.
    public func share(replay count: Int) -> AnyPublisher<Output, Failure> {
        let subject = ReplaySubject<Output, Failure>(bufferSize: count, ownsUpstreams: false)
        let live = multicast(subject: subject).autoconnect()
        // Whether `autoconnect` connects again after a completion depends on who cancelled when, so it is not asked.
        return Deferred { subject.hasCompleted ? subject.eraseToAnyPublisher() : live.eraseToAnyPublisher() }
            .eraseToAnyPublisher()
    }
}
