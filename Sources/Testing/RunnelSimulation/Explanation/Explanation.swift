#if os(Linux)
/// Why one run failed, for its report and its page.
struct Explanation {
    let narrator: Narrator
    private let isUsual: Bool

    /// `chooser` must have been made with `tellsStory`. Given `rerun`, which runs the test and returns whether it
    /// failed in the same way, this looks for the two steps that raced.
    @MainActor
    init(of chooser: Chooser, rerun: ((Chooser) async throws -> Bool)?) async throws {
        var race: Race?
        if let rerun { race = try await RaceFinder(failing: chooser, rerun: rerun).find() }
        narrator = Narrator(chooser.story, race: race)
        isUsual = chooser.schedule.isUsual
    }

    var lines: [String] {
        narrator.raceLines + [
            isUsual ? "It fails in the usual order:" : "A * marks each departure from the usual order:"
        ]
            + narrator.stepLines
    }
}

extension Story {
    /// The last few lines up to and including `step`, which counts from 1.
    func lines(upTo step: Int) -> [String] {
        step > steps.count ? [] : Narrator(self, upTo: step).stepLines.suffix(5)
    }
}

extension SimulationRun {
    /// Notes the moment of the first failure. What comes after it is left out of the report and the page.
    func markFailure() {
        chooser?.markFailure()
        observations.trace?.markFailure(at: time, after: observations.cause)
    }
}
#endif
