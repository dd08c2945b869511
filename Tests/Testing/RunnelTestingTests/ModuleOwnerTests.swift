#if os(Linux)
import RunnelTesting
import Testing

@Test func aModuleThatOnlyBeginsLikeALibraryIsTheUsers() {
    let names: [Substring] = [
        "CombineDemo", "RunnelDemo", "FoundationKit", "RunnelQuery", "RunnelHeadlessOS", "FoundationEssentials",
        "_Concurrency",
    ]
    #expect(names.map(ModuleOwner.init) == [.user, .user, .user, .library, .library, .toolchain, .toolchain])
}
#endif
