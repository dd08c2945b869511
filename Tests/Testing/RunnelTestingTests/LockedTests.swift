#if os(Linux)
import Runnel
import RunnelTesting
import Testing

@testable import RunnelEngine

@Test func readingAClosureFromALockDoesNotDeepenItsCalls() {
    let depth = { SourcePlace.current().addresses.count }
    let (kits, engines) = (Runnel.Locked(depth), RunnelEngine.Locked<(() -> Int)?>(depth))
    let depths = (0..<20).map { _ in [kits.current(), engines.current?()] }
    #expect(Set(depths).count == 1)
}
#endif
