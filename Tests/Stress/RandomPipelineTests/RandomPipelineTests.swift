// Apple's operators break several clauses of the contract.
#if !canImport(Darwin)
import Foundation
import RunnelContract
import Synchronization
import Testing

/// Each pipeline meets a script of its own, which sends, cancels and frees things from inside its callbacks. The
/// contract finds what is left alive, and AddressSanitizer what is used after it has gone.
@Test func randomPipelinesKeepTheContract() throws {
    let count = ProcessInfo.processInfo.environment["RUNNEL_PIPELINES"].flatMap(Int.init) ?? 2_000
    let recipes = Mutex((count: 0, latest: ""))
    do {
        try Contract.check(scripts: count) { rig in
            var pipeline = RandomPipeline(rig: rig, seed: recipes.withLock { $0.count })
            let stream = pipeline.stream(depth: 5)
            recipes.withLock { $0 = ($0.count + 1, pipeline.recipe) }
            return stream
        }
    } catch {
        Issue.record("\(recipes.withLock { $0.latest })\n\(error)")
    }
}
#endif
