import RunnelTesting

extension Contract {
    /// The parts from which to build a pipeline under check. It watches everything that it hands out.
    package final class Rig {
        /// The scheduler for timed operators. Scripts advance it a second at a time.
        package let scheduler: TestScheduler = TestScheduler()

        /// The subscriptions to sources that have been neither cancelled nor completed.
        var feeds: [Feed] = []
        /// How many objects of each kind are alive.
        private(set) var alive: [Token.Kind: Int] = [:]
        var onDeinit: () -> Void = {}

        private let headStart: Int
        private var valuesSent: Int = 0

        init(headStart: Int) {
            self.headStart = headStart
        }

        /// A new upstream that respects demand. It may be subscribed to any number of times.
        package func source() -> AnyPublisher<Item, Fault> {
            Source(rig: self, failure: .failure(Fault())).eraseToAnyPublisher()
        }

        /// A new upstream that finishes where `source()` would fail.
        package func infallibleSource() -> AnyPublisher<Item, Never> {
            Source(rig: self, failure: .finished).eraseToAnyPublisher()
        }

        /// A value that must be freed when the stream ends.
        package func item(_ number: Int) -> Item {
            Item(number: number, token: token(for: .value))
        }

        /// The same closure, which must be freed when the stream ends.
        package func tracked<Input, Output>(_ closure: @escaping (Input) -> Output) -> (Input) -> Output {
            let token = token(for: .closure)
            return { input in withExtendedLifetime(token) { closure(input) } }
        }

        /// The same throwing closure, which must be freed when the stream ends.
        package func tracked<Input, Output>(
            throwing closure: @escaping (Input) throws -> Output
        ) -> (Input) throws -> Output {
            let token = token(for: .closure)
            return { input in try withExtendedLifetime(token) { try closure(input) } }
        }

        func token(for kind: Token.Kind) -> Token {
            alive[kind, default: 0] += 1
            return Token { [weak self] in
                self?.alive[kind, default: 0] -= 1
                self?.onDeinit()
            }
        }

        /// Numbers rise, and each comes twice, so that an operator which compares neighbours sees both outcomes.
        func nextItem() -> Item {
            valuesSent += 1
            return item(valuesSent / 2)
        }

        func start(_ feed: Feed) {
            feeds.append(feed)
            feed.backlog = headStart
        }
    }

    /// The value that sources send.
    package final class Item: Hashable, Comparable {
        package let number: Int
        private let token: Token

        init(number: Int, token: Token) {
            self.number = number
            self.token = token
        }

        package static func == (lhs: Item, rhs: Item) -> Bool { lhs.number == rhs.number }
        package static func < (lhs: Item, rhs: Item) -> Bool { lhs.number < rhs.number }
        package func hash(into hasher: inout Hasher) { hasher.combine(number) }
    }
}

/// Tells the rig when whatever holds it is freed.
final class Token {
    enum Kind: CaseIterable {
        case subscriber, closure, value
    }

    private let onDeinit: () -> Void

    init(onDeinit: @escaping () -> Void) {
        self.onDeinit = onDeinit
    }

    deinit { onDeinit() }
}
