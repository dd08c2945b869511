#if os(Linux)
import RunnelTesting

/// Names a worker, a step or a choice by where it came from, so that it has the same name when the order changes.
typealias StoryKey = Int

/// One thing that happened in a ``Story``.
struct Step {
    struct SharedUse {
        /// Such as "takes the same lock".
        let words: String
        let place: SourcePlace
    }

    enum Action: Equatable {
        case starts, resumes
        case wakes(after: Span)
        /// A thread that was waiting, or was overtaken.
        case goesOn
        case choice(String)
        case overtaken(String)
        /// An alarm rings while other work is ready.
        case alarm
    }

    let key: StoryKey
    let worker: Worker?
    let action: Action
    var place: SourcePlace = SourcePlace(addresses: [])
    /// The index of the step that asked for it.
    var parent: Int?
    var queue: String?
    var isOnGlobalQueue: Bool = false
    var time: Span = 0
    var isDeparture: Bool = false
    /// Where the step used the lock or the variable at which another thread was being held back.
    var sharedUses: [SharedUse] = []
    var event: SimulationTrace.EventID?

    /// Whether a scheduler could have put it elsewhere.
    var isJob: Bool {
        switch action {
        case .starts, .resumes, .wakes, .goesOn: true
        case .choice, .overtaken, .alarm: false
        }
    }
}

/// Whatever takes steps: the test, a task, a thread, or one block.
final class Worker {
    enum Kind: Equatable {
        case test, task, childTask, thread
        case work(Job.Origin)
    }

    nonisolated(unsafe) private static var count: Int = 0

    /// Numbers the workers in the order in which they were made.
    let serial: Int = exchange(&count, with: count + 1)
    let key: StoryKey
    let kind: Kind
    let birthplace: SourcePlace
    private(set) weak var maker: Worker?
    lazy var lane: TraceLane = TraceLane(.work, "work")
    var choiceCount: Int = 0
    private var counts: [Int: Int] = [:]

    init(_ kind: Kind, key: StoryKey, at birthplace: SourcePlace = SourcePlace(addresses: []), by maker: Worker? = nil)
    {
        self.key = key
        self.kind = kind
        self.birthplace = birthplace
        self.maker = maker
    }

    /// A key for the next thing that this worker does or makes at `source`.
    func makeKey(at source: some Hashable) -> StoryKey {
        counts[source.hashValue, default: 0] += 1
        return [key, source.hashValue, counts[source.hashValue]!].hashValue
    }
}
#endif
