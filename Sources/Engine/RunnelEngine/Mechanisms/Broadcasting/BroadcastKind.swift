/// The publishers that a ``Broadcaster`` serves.
@usableFromInline
enum BroadcastKind {
    case passthroughSubject, currentValueSubject, published, timer
    /// One request of any size lets every value through.
    case objectWillChange
    /// Each subscriber finishes after its first value.
    case future

    /// What its subscriptions call themselves.
    var name: StaticString {
        switch self {
        case .passthroughSubject: "PassthroughSubject"
        case .currentValueSubject: "CurrentValueSubject"
        case .published: "PublishedSubject"
        case .timer: "Timer"
        case .objectWillChange: "ObservableObjectPublisher"
        case .future: "Future"
        }
    }

    /// In a debug build, `==` costs several times as much.
    var isFuture: Bool { if case .future = self { true } else { false } }
    var emptyRequest: EmptyRequest { self == .timer || self == .objectWillChange ? .allowed : .traps }
}
