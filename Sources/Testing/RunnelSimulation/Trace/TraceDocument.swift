#if os(Linux)
import Foundation
import RunnelTesting

/// A trace as it is shown: its lanes numbered, and its places in words.
struct TraceDocument: Encodable {
    struct Lane: Encodable {
        let kind: TraceLane.Kind
        let name: String
        let place: String?
    }

    struct Event: Encodable {
        let microseconds: Double
        let lane: Int
        let kind: TraceEvent.Kind
        let detail: String?
        let cause: Int?
    }

    private(set) var lanes: [Lane] = []
    private(set) var events: [Event] = []
    let droppedCount: Int

    /// Tasks that only the system knows of, such as a request's loader, are left out, and links pass through them.
    init(_ recorded: [TraceEvent], droppedCount: Int) {
        self.droppedCount = droppedCount
        let stacks = Set(Dictionary(grouping: recorded) { ObjectIdentifier($0.lane) }.values.map { $0[0].lane.place })
        SourcePlace.lookUp(Array(stacks))
        let places = Dictionary(uniqueKeysWithValues: stacks.map { ($0, $0.inUsersCode) }).compactMapValues(\.self)

        var laneNumbers: [ObjectIdentifier: Int] = [:]
        var shownAs: [Int?] = []
        for event in recorded {
            let (lane, cause) = (event.lane, event.cause.flatMap { shownAs[$0] })
            if laneNumbers[ObjectIdentifier(lane)] == nil {
                let isShown = lane.kind != .task || places.isEmpty || places[lane.place] != nil
                guard isShown else {
                    shownAs.append(cause)
                    continue
                }
                laneNumbers[ObjectIdentifier(lane)] = lanes.count
                lanes.append(Lane(kind: lane.kind, name: lane.name, place: places[lane.place]))
            }
            shownAs.append(events.count)
            events.append(
                Event(
                    microseconds: Double(event.time) / 1_000, lane: laneNumbers[ObjectIdentifier(lane)]!,
                    kind: event.kind, detail: event.detail, cause: cause))
        }
    }
}

extension Encodable {
    /// Strings and finite numbers always encode.
    var json: String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try! encoder.encode(self), as: UTF8.self)
    }
}
#endif
