/// How far one property of a state type has got in following its machine.
///
/// - States: up to date; stale; announced, when Observation has been told of a write that is yet to be made.
/// - Owner: a ``PublishedState``, and the property's storage, which reports each read.
/// - Threads: the main actor.
@MainActor
final class PublishedProperty {
    var isStale: Bool = false

    private var isAnnounced: Bool = false
    /// It is made at the first read, before which nobody can be tracking the property.
    private var trackable: (any ObservationProperty)?

    func noteRead() {
        if trackable == nil { trackable = makeTrackable() }
        trackable?.access()
    }

    func announceWrite() {
        guard isStale, !isAnnounced else { return }
        isAnnounced = true
        trackable?.willSet()
    }

    func endWrite() {
        guard isAnnounced else { return }
        isAnnounced = false
        trackable?.didSet()
    }
}
