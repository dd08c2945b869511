import Combine
import RunnelSeeded
import RunnelTesting
import Testing

/// Random pipelines under random demand give what the same operations give on arrays.
@Suite(.deliberateDifference) struct ModelTests {
    /// Asks for a little at a time, by each of the three routes that demand can take.
    private final class Nibbler: Subscriber {
        private(set) var values: [Int] = []
        private(set) var completions: [Subscribers.Completion<Fault>] = []
        private(set) var demanded = 0
        private(set) var wasOverfed = false
        private var subscription: (any Subscription)?
        private var random: SeededGenerator

        init(random: SeededGenerator) {
            self.random = random
        }

        func request() {
            guard let subscription else { return }
            let count = Int.random(in: 1...3, using: &random)
            demanded += count
            subscription.request(.max(count))
        }

        func receive(subscription: any Subscription) {
            self.subscription = subscription
            if Bool.random(using: &random) { request() }
        }

        func receive(_ input: Int) -> Subscribers.Demand {
            values.append(input)
            if values.count > demanded { wasOverfed = true }
            let choice = Int.random(in: 0..<6, using: &random)
            if choice == 0 { request() }
            guard choice == 1 else { return .none }
            demanded += 1
            return .max(1)
        }

        func receive(completion: Subscribers.Completion<Fault>) {
            completions.append(completion)
        }
    }

    @Test(arguments: 1...6) func aPipelineMatchesItsModel(depth: Int) throws {
        for seed in 0..<400 {
            var random = SeededGenerator(seed: UInt64(depth * 1_000_000 + seed))
            let scheduler = TestScheduler()
            let model = ModelledPipeline(depth: depth, scheduler: scheduler, random: &random)
            let subscriber = Nibbler(random: random)
            model.publisher.subscribe(subscriber)
            for _ in 0..<2_000 where subscriber.completions.isEmpty {
                if Bool.random(using: &random) { subscriber.request() } else { scheduler.advance(by: .seconds(1)) }
            }
            let note: Comment = "seed \(seed): \(model.recipe)"
            try #require(subscriber.values == model.values, note)
            try #require(subscriber.completions == [model.fails ? .failure(.boom) : .finished], note)
            try #require(!subscriber.wasOverfed, note)
        }
    }
}
