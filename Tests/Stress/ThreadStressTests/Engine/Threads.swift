import Foundation
import Runnel

/// Runs closures at the same moment, each on a thread of its own. No closure need be `Sendable`, as no publisher is.
enum Threads {
    /// Returns when all the closures have, or when the test's time limit cancels its task.
    static func race(_ bodies: [() -> Void]) async {
        let (exits, exit) = AsyncStream<Void>.makeStream()
        let start = DispatchGroup()
        for _ in bodies { start.enter() }
        for body in bodies {
            nonisolated(unsafe) let body = body
            Thread.detachNewThread {
                start.leave()
                start.wait()
                body()
                exit.yield()
            }
        }
        for await _ in exits.prefix(bodies.count) {}
    }

    /// All that `publisher` sends until it completes, while `bodies` race.
    ///
    /// The values are gathered without a lock, so deliveries that overlap corrupt them or trip ThreadSanitizer.
    static func gather<P: Publisher>(_ publisher: P, racing bodies: [() -> Void]) async -> [P.Output] {
        let (completions, completion) = AsyncStream<Void>.makeStream()
        var values: [P.Output] = []
        let token = publisher.sink(receiveCompletion: { _ in completion.yield() }, receiveValue: { values.append($0) })
        await race(bodies)
        for await _ in completions.prefix(1) {}
        token.cancel()
        return values
    }
}
