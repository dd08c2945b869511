#if os(Linux)
import Foundation

/// A schedule as short text, with all that it takes to run it again, and enough to tell where a replay leaves it.
///
/// The text is `v2-` and then bytes in URL-safe Base64. They are numbers, seven bits to a byte and lowest first, in the
/// order in which `description` lists them. A byte of the fingerprint follows for each checkpoint, and last a checksum.
///
/// A token is read before the process has its seed of hashing, so reading one makes no set and no dictionary.
struct ScheduleToken: CustomStringConvertible, Sendable {
    /// Whose token it is: a test's, or that of one call of `explore`.
    struct Subject: Equatable {
        fileprivate let number: UInt64

        var isXCTest: Bool { number & 1 == 1 }
    }

    static let causesOfDivergence: String =
        "The usual causes are a Set or a Dictionary whose keys are addresses, a real thread or request, and state that "
        + "outlives a run."

    private static let version: Int = 2
    private static let mostCheckpoints: Int = 8

    let subject: Subject
    let schedule: Schedule
    let date: Date?
    let randomSeed: UInt32?
    let hashSeed: UInt32
    /// Whether the test has to run once first, as it had when the schedule was found.
    var needsWarmUp: Bool = false
    private let stepCount: Int
    private let checks: [UInt8]

    /// If `chooser` was made without `tellsStory`, the token has no checkpoints, and a replay cannot tell that it
    /// diverged.
    init(for subject: Subject, _ chooser: Chooser, _ inputs: RunInputs) {
        let fingerprints = chooser.story.fingerprints
        (self.subject, schedule, stepCount) = (subject, chooser.schedule, fingerprints.count)
        (date, randomSeed, hashSeed) = (inputs.date, inputs.randomSeed, HashSeed.ofProcess)
        checks = Self.checkpoints(in: stepCount).map { UInt8(truncatingIfNeeded: fingerprints[$0 - 1]) }
    }

    /// Evenly spaced steps, counted from 1, that end with the last.
    private static func checkpoints(in stepCount: Int) -> [Int] {
        let count = min(stepCount, mostCheckpoints)
        return (0..<count).map { ($0 + 1) * stepCount / count }
    }

    /// Says where `story` left the run that the token was made from, if it did. A replay that merely goes on for longer
    /// has not diverged.
    func divergence(of story: Story) -> SimulationFailure? {
        var agreed = 0
        for (step, check) in zip(Self.checkpoints(in: stepCount), checks) {
            let hasEnded = step > story.fingerprints.count
            if !hasEnded, UInt8(truncatingIfNeeded: story.fingerprints[step - 1]) == check {
                agreed = step
                continue
            }
            let place = step == agreed + 1 ? "at step \(step)" : "between steps \(agreed + 1) and \(step)"
            let advice =
                hashSeed == HashSeed.ofProcess
                ? Self.causesOfDivergence : "This process hashes with another seed, so set RUNNEL_REPLAY to the token."
            let lines =
                [
                    "The replay diverged from its schedule \(place) of \(stepCount), \(hasEnded ? "and ended" : "by") here:"
                ]
                + story.lines(upTo: min(step, story.fingerprints.count))
                + [advice + " If the code has changed since, explore it again."]
            return SimulationFailure(.diverged, lines.joined(separator: "\n"))
        }
        return nil
    }

    // MARK: As text

    var description: String {
        // A date of whole seconds ends in zeros, which cost nothing once they are the highest bits.
        let dateBits: UInt64 = date?.timeIntervalSinceReferenceDate.bitPattern.byteSwapped ?? .max
        var counts: [Int] = [
            Int(randomSeed ?? 0), Int(hashSeed), needsWarmUp ? 1 : 0, Int(schedule.lag / 1_000), stepCount,
        ]
        for departures in [schedule.order, schedule.values, schedule.preemptions] {
            counts += [departures.count] + departures.flatMap { [$0.position, $0.pick] }
        }
        var bytes: [UInt8] = []
        for var number in [subject.number, dateBits] + counts.map(UInt64.init) {
            while number > 127 {
                bytes.append(UInt8(truncatingIfNeeded: number) | 128)
                number >>= 7
            }
            bytes.append(UInt8(number))
        }
        bytes += checks
        return "v\(Self.version)-" + Data(bytes + [Self.checksum(of: bytes[...])]).base64URLEncoded
    }

    init(_ text: String) throws(SimulationFailure) {
        func refusal(_ cause: String) -> SimulationFailure {
            SimulationFailure(.invalidSchedule, "The schedule cannot be replayed, because \(cause).")
        }
        let bare = String(text.filter { !$0.isWhitespace && !"\"'`“”".contains($0) })
        let parts = bare.split(separator: "-", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.count == 2, parts[0].lowercased().hasPrefix("v"), let version = Int(parts[0].dropFirst()) else {
            throw refusal("it does not begin with a version, such as “v2-”. Pass the token that a failure printed")
        }
        guard version == Self.version else {
            throw refusal(
                "it is of version \(version), and this release of Runnel reads version \(Self.version). Explore the test again"
            )
        }

        let damaged = refusal("it is cut short or mistyped. Copy the whole of it, in the same letter case")
        var bytes = ArraySlice(Data(base64URLEncoded: parts[1]) ?? Data())
        guard let checksum = bytes.popLast(), checksum == Self.checksum(of: bytes) else { throw damaged }
        func number(upTo limit: UInt64 = UInt64(UInt32.max)) throws(SimulationFailure) -> UInt64 {
            guard let end = bytes.prefix(10).firstIndex(where: { $0 < 128 }) else { throw damaged }
            let number = bytes[...end].reversed().reduce(0) { $0 << 7 | UInt64($1 & 127) }
            bytes = bytes[(end + 1)...]
            guard number <= limit else { throw damaged }
            return number
        }
        func departures() throws(SimulationFailure) -> [Schedule.Departure] {
            var all: [Schedule.Departure] = []
            for _ in 0..<(try number()) {
                all.append(Schedule.Departure(position: Int(try number()), pick: Int(try number())))
            }
            return all
        }
        subject = Subject(number: try number())
        let seconds = Double(bitPattern: try number(upTo: .max).byteSwapped)
        date = seconds.isNaN ? nil : Date(timeIntervalSinceReferenceDate: seconds)
        let seed = UInt32(try number())
        randomSeed = seed == 0 ? nil : seed
        hashSeed = UInt32(try number())
        needsWarmUp = try number(upTo: 1) == 1
        var schedule = Schedule()
        schedule.lag = Span(try number()) * 1_000
        stepCount = Int(try number())
        schedule.order = try departures()
        schedule.values = try departures()
        schedule.preemptions = try departures()
        self.schedule = schedule
        checks = Array(bytes)
        guard checks.count == Self.checkpoints(in: stepCount).count else { throw damaged }
    }

    private static func checksum(of bytes: ArraySlice<UInt8>) -> UInt8 {
        UInt8(bytes.reduce(1) { ($0 * 256 + Int($1)) % 251 })
    }
}

/// Base64 with `-` and `_` for `+` and `/`, and no padding.
extension Data {
    fileprivate var base64URLEncoded: String {
        String(base64EncodedString().prefix { $0 != "=" }.map { $0 == "+" ? "-" : $0 == "/" ? "_" : $0 })
    }

    fileprivate init?(base64URLEncoded text: Substring) {
        let digits = String(text.map { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 })
        self.init(base64Encoded: digits + String(repeating: "=", count: (4 - digits.count % 4) % 4))
    }
}

extension ScheduleToken.Subject {
    /// Hashes `name` to 20 bits, so that the subject takes three bytes of the token.
    init(named name: String, isXCTest: Bool) {
        number = name.utf8.reduce(1) { ($0 * 257 + UInt64($1)) % 1_048_573 } << 1 | (isXCTest ? 1 : 0)
    }
}
#endif
