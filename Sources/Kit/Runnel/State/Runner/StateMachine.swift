/// The logic of a state type, as a value. Each transition changes the value and returns what should happen next, which
/// a ``StateRunner`` then does.
@MainActor
package protocol StateMachine {
    /// What its requests answer with.
    associatedtype Reply
    /// What it hands out once, apart from its properties.
    associatedtype Event = Never

    /// Takes news of the current request. Nothing is heard from one that has been replaced or cancelled.
    mutating func receive(_ news: RequestNews<Reply>) -> [StateAction<Reply, Event>]
}

extension StateMachine {
    package typealias Action = StateAction<Reply, Event>
}

/// What a ``StateMachine`` can ask for.
package enum StateAction<Reply, Event> {
    /// Replaces the current request with the one that the closure makes, after the pause if there is one.
    case start(after: Pause? = nil, @MainActor () -> Request<Reply>)
    case cancel
    case emit(Event)
}

/// A value and a count of its writes, which show a change where values cannot be compared, or not cheaply.
package struct Versioned<Value> {
    package var value: Value {
        didSet { version += 1 }
    }
    package private(set) var version: Int = 0

    package init(_ value: Value) {
        self.value = value
    }
}
