#if os(Linux)
import Foundation

/// A schedule as short text, with enough about its run to tell where a replay leaves it.
///
/// The text is `v1-` and then bytes in URL-safe Base64. They are numbers, seven bits to a byte and lowest first: the
/// count of steps; then for the order and for the values, a count of departures and each one's gap and pick. A byte of
/// the fingerprint follows for each checkpoint, and last a checksum.
struct ScheduleToken: CustomStringConvertible {
    static let causesOfDivergence: String =
        "The usual causes are the order of a Set or a Dictionary, randomness, a real thread or request, and state that "
        + "outlives a run."

    private static let version: Int = 1
    private static let mostCheckpoints: Int = 8

    let schedule: Schedule
    private let stepCount: Int
    private let checks: [UInt8]

    init(_ schedule: Schedule, story: Story) {
        self.schedule = schedule
        stepCount = story.fingerprints.count
        checks = Self.checkpoints(in: stepCount).map { UInt8(truncatingIfNeeded: story.fingerprints[$0 - 1]) }
    }

    /// Evenly spaced steps, counted from 1, that end with the last.
    private static func checkpoints(in stepCount: Int) -> [Int] {
        let count = min(stepCount, mostCheckpoints)
        return (0..<count).map { ($0 + 1) * stepCount / count }
    }

    /// Says where `story` left the run that the token was made from, if it did. It may go on for longer.
    func divergence(of story: Story) -> SimulationFailure? {
        var agreed = 0
        for (step, check) in zip(Self.checkpoints(in: stepCount), checks) {
            let hasEnded = step > story.fingerprints.count
            if !hasEnded, UInt8(truncatingIfNeeded: story.fingerprints[step - 1]) == check {
                agreed = step
                continue
            }
            let place = step == agreed + 1 ? "at step \(step)" : "between steps \(agreed + 1) and \(step)"
            let lines =
                [
                    "The replay diverged from its schedule \(place) of \(stepCount), \(hasEnded ? "and ended" : "by") here:"
                ]
                + story.lines(upTo: min(step, story.fingerprints.count))
                + [Self.causesOfDivergence + " If the code has changed since, explore it again."]
            return SimulationFailure(.diverged, lines.joined(separator: "\n"))
        }
        return nil
    }

    // MARK: As text

    var description: String {
        var numbers = [stepCount]
        for departures in [schedule.order, schedule.values] {
            let gaps = zip([0] + departures.map(\.position), departures).flatMap { [$1.position - $0, $1.pick] }
            numbers += [departures.count] + gaps
        }
        let bytes =
            numbers.flatMap { number in
                sequence(first: number) { $0 > 127 ? $0 >> 7 : nil }.map { UInt8($0 & 127 | ($0 > 127 ? 128 : 0)) }
            } + checks
        let text = Data(bytes + [Self.checksum(of: bytes[...])]).base64EncodedString()
        return "v\(Self.version)-" + text.replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    }

    init(_ text: String) throws(SimulationFailure) {
        func refusal(_ cause: String) -> SimulationFailure {
            SimulationFailure(.invalidSchedule, "The schedule cannot be replayed, because \(cause).")
        }
        let wrapping = CharacterSet.whitespacesAndNewlines.union(CharacterSet(charactersIn: "\"'`“”"))
        let parts = text.components(separatedBy: wrapping).joined().split(
            separator: "-", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.count == 2, parts[0].lowercased().hasPrefix("v"), let version = Int(parts[0].dropFirst()) else {
            throw refusal("it does not begin with a version, such as “v1-”. Pass the `schedule` of a ScheduleFailure")
        }
        guard version == Self.version else {
            throw refusal("it is of version \(version), and this release of Runnel reads version \(Self.version)")
        }

        let damaged = refusal("it is cut short or mistyped. Copy the whole of it, in the same letter case")
        let base64 = parts[1].replacing("-", with: "+").replacing("_", with: "/")
        guard let data = Data(base64Encoded: base64 + String(repeating: "=", count: -base64.utf8.count & 3)),
            case var bytes = [UInt8](data)[...], let checksum = bytes.popLast(), checksum == Self.checksum(of: bytes)
        else { throw damaged }

        func number() throws(SimulationFailure) -> Int {
            guard let end = bytes.prefix(5).firstIndex(where: { $0 < 128 }) else { throw damaged }
            defer { bytes = bytes[(end + 1)...] }
            return bytes[...end].reversed().reduce(0) { $0 << 7 | Int($1 & 127) }
        }
        func departures() throws(SimulationFailure) -> [Schedule.Departure] {
            var all: [Schedule.Departure] = []
            for _ in 0..<(try number()) {
                all.append(Schedule.Departure(position: try number() + (all.last?.position ?? 0), pick: try number()))
            }
            return all
        }
        stepCount = try number()
        schedule = Schedule(order: try departures(), values: try departures())
        checks = Array(bytes)
        guard checks.count == Self.checkpoints(in: stepCount).count else { throw damaged }
    }

    private static func checksum(of bytes: ArraySlice<UInt8>) -> UInt8 {
        UInt8(bytes.reduce(1) { ($0 * 256 + Int($1)) % 251 })
    }
}
#endif
