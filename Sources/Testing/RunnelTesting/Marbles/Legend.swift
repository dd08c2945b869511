import Runnel

/// Finds the symbols that stand for a recorded event.
struct Legend<Output: Equatable> {
    let values: [Character: Output]
    let failure: (any Error & Equatable)?

    func observe(_ value: Output, at time: AnyScheduler.Stride) -> Occurrence {
        let named = values.filter { $1 == value }.keys.sorted()
        let text = String(describing: value)
        let own = text.count == 1 ? Array(text).filter { values[$0] == nil } : []
        return Occurrence(
            time: time, symbols: (named + own).filter(Diagram.isValue),
            detail: named.isEmpty && own.contains(where: Diagram.isValue) ? nil : String(reflecting: value))
    }

    func observe(_ completion: Subscribers.Completion<some Error>, at time: AnyScheduler.Stride) -> Occurrence {
        guard case .failure(let error) = completion else { return Occurrence(time: time, symbols: [Diagram.finish]) }
        let isExpected = failure?.matches(error) ?? true
        return Occurrence(time: time, symbols: isExpected ? [Diagram.failure] : [], detail: "failure: \(error)")
    }
}
