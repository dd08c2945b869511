import Runnel

extension Publisher {
    /// Publishes each value together with the one before it.
    ///
    ///     upstream  -a-b-c-|
    ///     output    ---x-y-|    x = (a, b), y = (b, c)
    ///
    /// The first value makes no pair and costs no demand.
    public func pairwise() -> AnyPublisher<(previous: Output, current: Output), Failure> {
        scan((previous: Output?.none, current: Output?.none)) { (previous: $0.current, current: .some($1)) }
            .compactMap { pair in
                guard let previous = pair.previous, let current = pair.current else { return nil }
                return (previous, current)
            }
            .eraseToAnyPublisher()
    }
}
