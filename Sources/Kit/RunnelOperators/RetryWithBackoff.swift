import Runnel

extension Publisher {
    /// Subscribes again after a failure, up to `retries` times, waiting before each.
    ///
    /// With two retries and an exponential backoff from one tick:
    ///
    ///     each attempt  a#
    ///     output        a-a--a#
    ///
    /// The last failure, or the first that `shouldRetry` turns down, is passed on without a wait. Values do not reset
    /// the count, and unmet demand carries over. Retries start on `scheduler`; cancelling during a wait stops its
    /// timer.
    ///
    /// - Precondition: `retries` is not negative.
    public func retry<Context: Scheduler>(
        _ retries: Int, backoff: Backoff, scheduler: Context,
        when shouldRetry: @escaping (Failure) -> Bool = { _ in true }
    ) -> AnyPublisher<Output, Failure> {
        require(retries >= 0, "Cannot retry \(retries) times.")
        return QueuedPublisher { output in
            let nextRetry = Locked(1)
            // A failure that earns a retry is passed to the plain `retry` after the wait. Any other goes straight to
            // the subscriber.
            let attempt = self.catch { failure in
                QueuedPublisher<Output, Failure> { pause in
                    let retry = nextRetry.withLock { exchange(&$0, with: $0 + 1) }
                    guard retry <= retries, shouldRetry(failure) else {
                        return output.send(completion: .failure(failure))
                    }
                    pause.cancelWhenClosed(
                        scheduler.wait(backoff.delay(retry)) { pause.send(completion: .failure(failure)) })
                }
            }
            output.forward(attempt.retry(retries))
        }
        .eraseToAnyPublisher()
    }
}
