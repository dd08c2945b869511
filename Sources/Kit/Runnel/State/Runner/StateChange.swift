/// One step that subscribers see whole, however many state types it touches, as an edit touches a field, the fields
/// that depend on it and their forms.
///
/// The machines change first. Then every member announces, every member stores its properties, and any may derive more
/// from those, which takes another round. Only then do the members' callbacks run, the last to be derived first: a
/// field's subscriber must find that the button which follows its form has heard. A call to a member before that, as
/// from a subscriber of `objectWillChange`, joins the change.
///
/// - Owner: the call that began it, and it is over when that returns.
/// - Threads: the main actor.
@MainActor
package final class StateChange {
    /// The change that a call to any state type joins. It is `nil` while announcements are made, so that a subscriber's
    /// call to an unrelated object takes effect at once.
    private static var current: StateChange?
    private static var count: Int = 0

    private let number: Int
    private var members: [PublishedState] = []
    /// The members whose machines have had a call since the last round.
    private var touched: [PublishedState] = []

    private init() {
        Self.count += 1
        number = Self.count
    }

    /// Makes all that `body` does, to `state` and to any other, one change.
    static func make(to state: PublishedState, _ body: () -> Void) {
        make(to: CollectionOfOne(state), body)
    }

    /// Makes all that `body` does, to any state, one change.
    package static func make(_ body: () -> Void) {
        make(to: EmptyCollection(), body)
    }

    /// Makes all that `body` does, to `states` and to any other, one change.
    static func make(to states: some Collection<PublishedState>, _ body: () -> Void) {
        // Changes that touch the same state become one: the oldest, which is the last to end.
        var oldest = current
        for state in states {
            if let change = state.change, change.number < oldest?.number ?? .max { oldest = change }
        }
        let change = oldest ?? StateChange()
        change.absorb(current)
        for state in states { change.absorb(state.change) }
        for state in states { change.take(state) }
        change.whileCurrent(body)
        if oldest == nil { change.commit() }
    }

    private func absorb(_ other: StateChange?) {
        guard let other, other !== self else { return }
        for state in exchange(&other.members, with: []) { take(state) }
    }

    private func take(_ state: PublishedState) {
        if exchange(&state.change, with: self) !== self { members.append(state) }
        if !state.isTouched || touched.last !== state { touched.append(state) }
        state.isTouched = true
    }

    private func whileCurrent(_ body: () -> Void) {
        let outer = exchange(&Self.current, with: self)
        body()
        Self.current = outer
    }

    private func commit() {
        var derived: [PublishedState] = []
        var isFirstRound = true
        while !touched.isEmpty {
            // An announcement may touch more states.
            var count = 0
            while count < touched.count {
                touched[count].announce()
                count += 1
            }
            let round = exchange(&touched, with: [])
            for state in round { state.store() }
            for state in round { state.change?.whileCurrent(state.didStore) }
            if !exchange(&isFirstRound, with: false) { derived += round }
        }
        for member in members { member.change = nil }
        for member in derived.reversed() { member.callbacks.drain() }
        for member in members { member.callbacks.drain() }
    }
}
