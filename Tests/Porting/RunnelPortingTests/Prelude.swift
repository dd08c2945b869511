@_exported import RunnelPortingTesting

#if !canImport(Darwin)
extension MainActorTestCase {
    func testRunnelPlaceholder() async {}
}
#endif
