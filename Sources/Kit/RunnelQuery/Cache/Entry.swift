import Runnel

/// What a cache knows of one key: the server's last word, and the edits that are shown over it.
@MainActor
struct Entry<Value> {
    /// Why there is known to be no value.
    enum Absence {
        case deleted, neverCreated
    }

    var confirmed: Value?
    var absence: Absence?
    var confirmedAt: Moment = Moment()
    var invalidatedAt: Tick = Moment.doubtful
    /// When the last mutation that was sent ended.
    var mutatedAt: Tick = Moment.doubtful
    /// Oldest first.
    var edits: [Edit<Value>] = []
    /// Differs whenever ``shown`` may.
    var revision: Tick = 0
    var failure: FetchFailure?
    /// How many cached lists have this key as a row.
    var listCount: Int = 0

    var shown: Value? { edits.isEmpty ? confirmed : edits.reduce(confirmed) { $1.applied(to: $0) } }
    /// The value without the edits that could yet roll back.
    var settled: Value? { edits.reduce(confirmed) { $1.isPending ? $0 : $1.applied(to: $0) } }

    var isKnown: Bool { confirmed != nil || absence != nil }
    var isEmpty: Bool { !isKnown && edits.isEmpty }
    var isInvalid: Bool { confirmedAt.tick <= invalidatedAt }
    var isInUse: Bool { listCount > 0 || edits.contains { $0.isPending } }
    var isBeingCreated: Bool { edits.contains { $0.isPending && $0.change.isCreation } }
    /// Whether a reply would have to be thrown away, or the server does not know the key yet.
    var refusesReplies: Bool { isBeingCreated || (isKnown && isMutating) }

    /// The mutation whose turn it is.
    var nextMutation: MutationTicket? {
        absence == .neverCreated ? nil : (edits.first { $0.isInFlight } ?? edits.first { $0.isPending })?.ticket
    }

    var isMutating: Bool { edits.contains { $0.isInFlight } }

    func isStale(at time: AnyScheduler.Stride, after lifetime: AnyScheduler.Stride) -> Bool {
        isInvalid || (absence == nil && (failure != nil || time - confirmedAt.time >= lifetime))
    }

    /// Takes a reply, unless what is here is newer or a mutation overlapped the request.
    mutating func offer(_ value: Value, from moment: Moment) {
        guard isMutating || moment.tick < mutatedAt else {
            if !isKnown || moment.tick > confirmedAt.tick { confirm(value, at: moment) }
            return
        }
        guard !isKnown else { return }
        // It is better than nothing, but nobody can tell which of the edits it has.
        for index in edits.indices where edits[index].sentAt != nil { edits[index].mayBeIncluded = true }
        confirm(value, at: Moment(tick: Moment.doubtful, time: moment.time))
    }

    /// `nil` is a deletion.
    mutating func confirm(_ value: Value?, at moment: Moment) {
        (confirmed, absence) = (value, value == nil ? .deleted : nil)
        (confirmedAt, failure) = (moment, nil)
        // Even removing nothing is slow where `Value` is not known at compile time.
        if edits.count > 0 { edits.removeAll { $0.succeededAt.map { $0 < moment.tick } ?? false } }
        revise()
    }

    mutating func revise() {
        revision = QueryClock.tick()
    }
}

/// Why a key's last fetch failed. It is an object so that two failures can be told apart.
@MainActor
final class FetchFailure {
    let error: any Error
    let wasOfNextPage: Bool

    init(_ error: any Error, ofNextPage: Bool = false) {
        self.error = error
        wasOfNextPage = ofNextPage
    }
}
