import Foundation

extension MainActor {
    /// Whether `assumeIsolated` would succeed here.
    ///
    /// Neither test is enough alone: on Linux, under an `async` main, a worker thread serves the main queue; and before
    /// the run loop starts, the main thread is on no queue.
    package static var isCurrent: Bool {
        DispatchQueue.getSpecific(key: mainQueueMarker.key) != nil || Thread.isMainThread
    }

    /// Runs `work` now if the caller is on the main actor, and otherwise as soon as the main actor is free.
    package static func runSoonest(_ work: @escaping @MainActor () -> Void) {
        if isCurrent {
            assumeIsolated(work)
        } else {
            runLater(work)
        }
    }

    /// Runs `work` after whatever the main actor is doing now. Unlike tasks, these calls keep their order.
    package static func runLater(_ work: @escaping @MainActor () -> Void) {
        let timeline = PinnedTimeline()
        DispatchQueue.main.async { timeline.enter { work() } }
    }
}

private let mainQueueMarker: MainQueueMarker = MainQueueMarker()

private struct MainQueueMarker: @unchecked Sendable {
    let key: DispatchSpecificKey<Bool> = DispatchSpecificKey()

    init() {
        DispatchQueue.main.setSpecific(key: key, value: true)
    }
}
