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

@Test func runnelsFilesAreKnownWhereverThePackageIs() {
    let files: [Substring] = [
        "/src/Runnel/Sources/Engine/RunnelEngine/Sink.swift", "Sources/Testing/CRunnelSeam/seam.c",
        "/Runnel/Sources/RunnelDemo/App.swift", "/App/Sources/Kit/Views/List.swift", "main.swift",
    ]
    #expect(files.map(ModuleOwner.isRunnels) == [true, true, false, false, false])
}
#endif
