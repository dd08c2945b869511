import Runnel

/// A part of the store that has to catch up when something that it depends on has changed.
@MainActor
@usableFromInline
class Node {
    /// In the order of settling. A stage runs only when those before it have nothing left to do.
    enum Stage: Int, CaseIterable {
        case entries, lists, mutations, outbox, eviction, files, observers
    }

    fileprivate let stage: Stage
    fileprivate var isDirty: Bool = false

    init(_ stage: Stage) {
        self.stage = stage
    }

    /// Works out what follows from the changes so far. Only an observer's may reach a subscriber.
    func settle() {}

    /// Has the node settled before the transaction ends.
    final func markDirty() {
        if !exchange(&isDirty, with: true) { Transaction.add(self) }
    }
}

/// The one way in which the store changes. Caches of different clients can share a mutation, so there is one at a time
/// in the process.
///
/// 1. The body records what has happened, and marks the nodes that it touches.
/// 2. Those settle, and mark others, until nothing is left to do. Files are given all of it as one commit.
/// 3. The observers publish, as one ``StateChange``. A call from a subscriber is a new transaction.
/// 4. Requests are cancelled and started.
@MainActor
enum Transaction {
    /// Work for after a transaction. It may return the body of a further transaction, for a reply that came at once.
    /// That keeps the stack flat when each reply starts the next request.
    typealias Effect = () -> (() -> Void)?

    private static var isOpen: Bool = false
    private static var dirty: [[Node]] = Node.Stage.allCases.map { _ in [] }
    private static var effects: [Effect] = []
    private static var deliveries: [() -> Void] = []
    private static var dropped: [Any] = []

    /// Runs `body` as a transaction, or as part of the one that is open.
    static func perform(_ body: () -> Void) {
        guard !isOpen else { return body() }
        var waiting = commit(body)[...]
        while let effect = waiting.popFirst() {
            if let reply = effect() { waiting += commit(reply) }
        }
    }

    static func result<Result>(of body: () -> Result) -> Result {
        var result: Result?
        perform { result = body() }
        guard let result else { preconditionFailure("A transaction did not run its body.") }
        return result
    }

    /// For an observer: runs `action` once every observer has published.
    static func afterPublishing(_ action: @escaping () -> Void) {
        deliveries.append(action)
    }

    static func later(_ effect: @escaping Effect) {
        perform { effects.append(effect) }
    }

    /// Frees `value` once the store has settled, since the `deinit` of an app's value may use the store.
    static func drop(_ value: Any) {
        if isOpen { dropped.append(value) }
    }

    fileprivate static func add(_ node: Node) {
        if isOpen { dirty[node.stage.rawValue].append(node) } else { perform { add(node) } }
    }

    private static func commit(_ body: () -> Void) -> [Effect] {
        isOpen = true
        body()
        var stage = 0
        while stage < Node.Stage.observers.rawValue {
            if dirty[stage].isEmpty {
                stage += 1
            } else {
                settle(exchange(&dirty[stage], with: []))
                stage = 0
            }
        }
        isOpen = false
        let (observers, due) = (exchange(&dirty[stage], with: []), exchange(&effects, with: []))
        withExtendedLifetime((observers, exchange(&dropped, with: []))) {
            guard !observers.isEmpty else { return }
            var due: [() -> Void] = []
            StateChange.make {
                let outer = exchange(&deliveries, with: [])
                settle(observers)
                due = exchange(&deliveries, with: outer)
            }
            for delivery in due { delivery() }
        }
        return due
    }

    private static func settle(_ nodes: [Node]) {
        for node in nodes {
            node.isDirty = false
            node.settle()
        }
    }
}

/// Sets a property that holds an app's value, and leaves the old one for ``Transaction/drop(_:)``.
@MainActor
func replace<Value>(_ property: inout Value?, with value: Value?) {
    if let old = exchange(&property, with: value) { Transaction.drop(old) }
}
