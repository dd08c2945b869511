#if os(Linux)
import RunnelTesting

/// Puts a ``Story`` into words: the two steps that raced, and then the steps in the user's own code.
struct Narrator {
    /// One step, as it is told.
    struct Line {
        let step: Step
        let words: String
        /// The mark is 1 for the step that got in early, and 2 for the one that it overtook.
        let raceMark: Int?
    }

    private static let mostLines: Int = 30
    private static let mostFrames: Int = 7

    let told: [Line]
    private let story: Story
    private let race: Race?
    private let names: WorkerNames

    /// Words the first `count` steps, or else those up to the failure and the race.
    init(_ story: Story, race: Race? = nil, upTo count: Int? = nil) {
        (self.story, self.race) = (story, race)
        let sides = race.map { [$0.early, $0.overtaken] } ?? []
        let marks = Dictionary(
            zip(sides, 1...).filter { $0.0.story === story }.map { ($0.index, $1) }, uniquingKeysWith: min)
        let end = count ?? max(story.stepsBeforeFailure ?? story.steps.count, (marks.keys.max() ?? -1) + 1)
        let (steps, all) = (story.steps.prefix(end), story.steps + sides.flatMap(\.story.steps))
        SourcePlace.lookUp(
            all.flatMap { [$0.place, $0.worker?.birthplace].compactMap(\.self) + $0.sharedUses.map(\.place) })

        let passing = Self.stepsInPassing(steps)
        let hasPlaces = steps.contains(where: \.isInUsersCode)
        let shown = steps.indices.filter { index in
            let step = steps[index]
            if case .choice = step.action { return true }
            return marks[index] != nil || step.isDeparture
                || !passing.contains(index) && (step.isInUsersCode || !hasPlaces)
        }
        let named = (shown.map { steps[$0] }.filter { $0.isJob } + sides.map(\.step)).compactMap(\.worker).sorted {
            $0.serial < $1.serial
        }
        let names = WorkerNames(named + all.compactMap(\.worker))
        self.names = names
        var told: [Line] = []
        for index in shown {
            let line = Line(step: steps[index], words: names.words(for: steps[index]), raceMark: marks[index])
            let isRepeat = told.last.map { ($0.step.time, $0.words) == (line.step.time, line.words) } == true
            if !isRepeat || line.step.isDeparture || line.raceMark != nil { told.append(line) }
        }
        self.told = told
    }

    func name(of worker: Worker) -> String { names.shortName(of: worker) }

    // MARK: The race

    var raceLines: [String] {
        guard let race else { return [] }
        return ["These two steps raced. The test fails when the first gets in ahead of the second:"]
            + lines(for: race.early, numbered: 1) + lines(for: race.overtaken, numbered: 2)
    }

    /// The step that got in early and the one that it overtook, each on one line.
    var racedSteps: [String] {
        (race.map { [$0.early, $0.overtaken] } ?? []).map { "\(when($0)) \(names.words(for: $0.step))" }
    }

    private func when(_ side: Race.Side) -> String {
        side.story === story ? "At \(side.step.time.inWords)," : "In a run that passes,"
    }

    private func lines(for side: Race.Side, numbered number: Int) -> [String] {
        func frames(_ lines: some Collection<SourceLine>, opening: String = "at") -> [String] {
            let all = lines.enumerated().map { "       \($0 == 0 ? opening : "from") \($1.inFull)" }
            return all.count > Self.mostFrames ? all.prefix(2) + ["       …"] + all.suffix(Self.mostFrames - 3) : all
        }
        let step = side.step
        var lines = ["  \(number). \(when(side)) \(names.action(of: step))"]
        lines +=
            step.action == .starts ? frames(step.place.lines.prefix(3), opening: "made at") : frames(step.place.lines)
        var seen: Set<[SourceLine]> = []
        for use in step.sharedUses.filter({ seen.insert($0.place.lines).inserted }).suffix(3) {
            lines += ["     It \(use.words)"] + frames(use.place.lines)
        }
        return lines + (step.isJob && step.sharedUses.isEmpty ? linesAfter(of: side).map { "     \($0)" } : [])
    }

    /// Where a step ends, and what it starts. The code that raced lies between its place and those.
    private func linesAfter(of side: Race.Side) -> [String] {
        let (step, later) = (side.step, side.story.steps[(side.index + 1)...])
        let started = later.filter { $0.parent == side.index && $0.action == .starts && $0.isInUsersCode }
        let next = later.first { $0.worker === step.worker && $0.isJob && $0.isInUsersCode }
        var lines = started.prefix(2).compactMap(\.worker).map { "It starts \(names.name(of: $0))." }
        if let route = next?.place.route, !route.isEmpty, route != step.place.route {
            lines.append("It runs until \(route.joined(separator: ", from ")).")
        }
        return lines
    }

    // MARK: The steps

    var stepLines: [String] {
        let blank = race == nil ? "" : " "
        let width = told.map(\.step.time.inWords.count).max() ?? 0
        let lines = told.map { line in
            let time = String(repeating: " ", count: width - line.step.time.inWords.count) + line.step.time.inWords
            return "\(line.step.isDeparture ? "*" : " ")\(line.raceMark?.description ?? blank) \(time)  \(line.words)"
        }
        let kept = told.count > Self.mostLines ? linesToKeep : Array(told.indices)
        let abridged = zip([-1] + kept, kept).flatMap { (previous: Int, index: Int) -> [String] in
            let gap: Range<Int> = (previous + 1)..<index
            return (gap.count > 1 ? ["\(blank)  … \(gap.count) more"] : Array(lines[gap])) + [lines[index]]
        }
        return abridged + (story.hasRoom ? [] : ["  … and more, past \(story.steps.count) steps"])
    }

    /// The lines that a long report keeps: the race and the departures, what their workers did before and after, and
    /// the last steps.
    private var linesToKeep: [Int] {
        let raced = told.indices.filter { told[$0].raceMark != nil }
        let departures = told.indices.filter { told[$0].step.isDeparture }
        let related = (raced.isEmpty ? Array(departures.suffix(3)) : raced).flatMap { index -> [Int] in
            let own = told.indices.filter { told[$0].step.worker === told[index].step.worker }
            return own.prefix(1) + own.filter { $0 < index }.suffix(2) + own.filter { $0 > index }.prefix(2)
        }
        let ending = told.indices.suffix(raced.isEmpty ? 12 : 5)
        return Set(raced + departures.prefix(3) + departures.suffix(7) + related + ending).sorted()
    }

    /// One `await` may take a task through a global queue several times. Only its last step is worth telling.
    private static func stepsInPassing(_ steps: ArraySlice<Step>) -> Set<Int> {
        var (passing, latest): (Set<Int>, [StoryKey: Int]) = ([], [:])
        for (index, step) in zip(steps.indices, steps) where step.action == .resumes {
            guard let last = step.worker.flatMap({ latest.updateValue(index, forKey: $0.key) }) else { continue }
            if steps[last].isOnGlobalQueue, steps[last].place.route == step.place.route {
                passing.insert(last)
            }
        }
        return passing
    }
}

/// Numbers the workers of each kind, in the order given.
private struct WorkerNames {
    private var names: [StoryKey: String] = [:]

    init(_ workers: [Worker]) {
        var counts: [String: Int] = [:]
        for worker in workers where names[worker.key] == nil {
            let noun: String? =
                switch worker.kind {
                case _ where worker.isTest: nil
                case .test, .task, .childTask: "task"
                case .thread: "thread"
                case .work(.timer), .work(.source(.some)): "tick"
                case .work: "block"
                }
            counts[noun ?? "", default: 0] += 1
            names[worker.key] = noun.map { "\($0) \(counts[$0]!)" } ?? "the test"
        }
    }

    func shortName(of worker: Worker) -> String { names[worker.key] ?? "other work" }

    /// Such as "task 2 (Search.swift:12)", which is where it was made.
    func name(of worker: Worker) -> String {
        guard !worker.isTest else { return shortName(of: worker) }
        let facts = [worker.originInWords, worker.birthplace.inUsersCode].compactMap(\.self)
        return shortName(of: worker) + (facts.isEmpty ? "" : " (\(facts.joined(separator: ", ")))")
    }

    func words(for step: Step) -> String {
        let route = step.place.route
        guard let first = route.first else { return action(of: step) }
        let callers = route.dropFirst().map { ", from \($0)" }.joined()
        return switch step.action {
        // A choice in a fake names its own line, and not whose call it was.
        case .choice(let words): words + (words.hasSuffix(first) ? "" : ", from \(first)") + callers
        case .starts: action(of: step) + callers
        default: "\(action(of: step)), at \(first)\(callers)"
        }
    }

    func action(of step: Step) -> String {
        let (name, queue) = (step.worker.map(name) ?? "other work", step.queue.map { " on \($0)" } ?? "")
        return switch step.action {
        case .starts: "\(name) starts\(queue)"
        case .resumes: "\(name) resumes\(queue)"
        case .wakes(let delay): "\(name) wakes from a sleep of \(delay.inWords)"
        case .goesOn: "\(name) continues\(queue)"
        case .choice(let words): words
        case .overtaken(let words): "\(name) is overtaken when it \(words)"
        case .alarm: "a timer falls due, ahead of work that is ready"
        }
    }
}

extension Worker {
    /// XCTest's own code makes a block for each test, and a task for an `async` one.
    fileprivate var isTest: Bool {
        kind == .test
            || (kind == .task || kind == .work(.runLoopBlock)) && birthplace.inUsersCode == nil && maker?.isTest == true
    }

    /// What kind of worker it is, where "task" or "block" does not say enough.
    fileprivate var originInWords: String? {
        switch kind {
        case .childTask: "a child"
        case .work(let origin) where origin != .async: origin.inWords
        default: nil
        }
    }
}
#endif
