/// One showing of a sheet or an alert. A sheet that is shown again, as when its guard is asked after a swipe, gets a
/// new id.
struct Presentation<Content>: Identifiable {
    enum Phase {
        case arriving
        /// SwiftUI has not reported its appearance in time. It is still presented, but later steps no longer wait for
        /// it.
        case late
        case shown
        case leaving
    }

    let id: Int
    let content: Content
    var phase: Phase = .arriving

    var isPresented: Bool { phase != .leaving }
}
