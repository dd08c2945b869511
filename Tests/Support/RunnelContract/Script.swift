import Runnel
import RunnelSeeded

/// What one trial does to a pipeline. Every list is finite, so a trial ends however its steps set one another off.
struct Script: Sendable, CustomStringConvertible {
    /// A step that names a feed takes the live subscription at that position, modulo their number.
    enum Step: Sendable {
        case request(Subscribers.Demand)
        case send(feed: Int)
        case finish(feed: Int)
        case fail(feed: Int)
        case advance
        case cancel
    }

    enum Ending: CaseIterable, Sendable {
        case cancel, finish, fail
    }

    let seed: Int
    /// How many values each source has ready when it is subscribed to, as a sequence or a current value does.
    let headStart: Int
    let steps: [Step]
    let ending: Ending

    // Each callback uses up the first entry of its list.
    var extraDemand: [Int]
    var onSubscription: [Step]
    var onValue: [Step]
    var onCompletion: [Step]
    var onDeinit: [Step]

    init(seed: Int) {
        var random = SeededGenerator(seed: UInt64(seed))
        func roll(_ count: Int) -> Int { Int.random(in: 0..<count, using: &random) }
        func step() -> Step {
            switch roll(40) {
            case 0..<20: .send(feed: roll(24))
            case 20..<29: .request(.max(1 + roll(3)))
            case 29: .request(.unlimited)
            case 30..<35: .advance
            case 35..<38: .finish(feed: roll(24))
            case 38: .fail(feed: roll(24))
            default: .cancel
            }
        }
        func reactions(atMost limit: Int) -> [Step] {
            (0..<roll(limit + 1)).compactMap { _ in
                switch step() {
                case .advance: roll(2) == 0 ? .cancel : nil  // Time never moves inside a callback.
                case let step: step
                }
            }
        }

        self.seed = seed
        headStart = roll(2) * roll(4)
        steps = (0..<roll(24)).map { _ in step() }
        ending = Ending.allCases[roll(Ending.allCases.count)]
        extraDemand = (0..<roll(5)).map { _ in roll(3) }
        onSubscription = reactions(atMost: 1)
        onValue = reactions(atMost: 5)
        onCompletion = reactions(atMost: 1)
        onDeinit = roll(3) == 0 ? reactions(atMost: 8) : []
    }

    var description: String {
        func list(_ steps: [Step]) -> String { steps.map { "\($0)" }.joined(separator: ", ") }
        return """
            Script \(seed), with a head start of \(headStart) and extra demand \(extraDemand)
              steps: \(list(steps)), then \(ending)
              on subscription: \(list(onSubscription))
              on value: \(list(onValue))
              on completion: \(list(onCompletion))
              on deinit: \(list(onDeinit))
            """
    }
}
