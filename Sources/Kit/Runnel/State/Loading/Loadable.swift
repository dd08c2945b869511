/// A value that takes time to get and may not come: what a screen shows before, during and after a request.
public enum Loadable<Value> {
    /// Nothing has been asked for.
    case idle
    /// A request is under way. `previous` is what was on screen before, so that it need not flash away.
    case loading(previous: Value? = nil)
    /// The request succeeded.
    case loaded(Value)
    /// The request failed. `previous` is an earlier answer to the same request, if there was one.
    case failed(any Error, previous: Value? = nil)

    /// The value to show: the loaded one, or else the previous one.
    public var value: Value? {
        switch self {
        case .idle: nil
        case .loaded(let value): value
        case .loading(let previous), .failed(_, let previous): previous
        }
    }

    /// Why the request failed, if it did.
    public var failure: (any Error)? {
        if case .failed(let error, _) = self { error } else { nil }
    }

    /// Whether a request is under way.
    public var isLoading: Bool {
        if case .loading = self { true } else { false }
    }

    /// Returns the same state with its value, loaded or previous, transformed.
    public func map<Mapped>(_ transform: (Value) throws -> Mapped) rethrows -> Loadable<Mapped> {
        switch self {
        case .idle: .idle
        case .loading(let previous): .loading(previous: try previous.map(transform))
        case .loaded(let value): .loaded(try transform(value))
        case .failed(let error, let previous): .failed(error, previous: try previous.map(transform))
        }
    }
}

extension Loadable: Sendable where Value: Sendable {}

extension Loadable: Equatable where Value: Equatable {
    /// Compares states and values. Errors that are not `Equatable` are compared by type and description.
    public static func == (lhs: Loadable, rhs: Loadable) -> Bool {
        switch (lhs, rhs) {
        case (.idle, .idle), (.loading, .loading), (.loaded, .loaded): lhs.value == rhs.value
        case (.failed(let left, _), .failed(let right, _)): left.matches(right) && lhs.value == rhs.value
        default: false
        }
    }
}
