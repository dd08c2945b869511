/// The timeline, real or virtual, that was current when this was made.
///
/// The engine's operators keep theirs. Kit code that may subscribe to something after a hop to the main actor must too,
/// or `withVirtualTime` would lose that subscription to real time. Apple's Combine has only real time.
struct PinnedTimeline: Sendable {
    #if canImport(Darwin)
    func enter(_ body: () -> Void) { body() }
    #else
    private let timeline: Timeline? = Timeline.current

    func enter(_ body: () -> Void) { timeline.enter(body) }
    #endif
}
