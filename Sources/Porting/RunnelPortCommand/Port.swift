import Foundation
import RunnelPortCutting
import RunnelPortProject

/// One run of the tool, from a project to its verdicts.
struct Port {
    private let options: Options
    private let progress: ProgressLog
    private let inputs: Inputs
    private let floor: Floor
    private let exploring: Exploring?

    /// Checks the options, so that a mistake in one is reported before anything is written.
    init(_ options: Options, progress: ProgressLog) throws {
        self.options = options
        self.progress = progress
        inputs = try Inputs(options)
        floor = try Floor(minimum: options.minimum, baseline: options.baseline)
        exploring = options.runsTests ? Exploring(schedules: options.schedules, lag: options.lag) : nil
    }

    func run() async throws -> Report {
        let toolchain = try Toolchain()
        progress.say("Reading the project")
        let project = try inputs.project(options, progress: progress)
        let output = inputs.output
        try output.claim { progress.say("Waiting for another run in the same output folder") }

        progress.say("Reading \(project.name)'s files, and building Runnel")
        let (runnel, buildSystem, cache) = (inputs.runnel, options.buildSystem, inputs.cache)
        async let usual = RunnelLibraries(
            runnel: runnel, extras: [], buildSystem: buildSystem, toolchain: toolchain, cache: cache)
        let reader = SourceReader(folder: output.scratch.appending(path: "Outlines"), stamp: try Inputs.tool.stamp())
        let plan = try await Planner(
            project, fakes: inputs.fakes, conditions: options.conditions, toolchain: toolchain, reader: reader
        ).plan()
        let imported = Set(plan.modules.flatMap(\.imports))
        let extras = RunnelLibraries.optional.intersection(imported).subtracting(["Runnel", "RunnelDiff"])
        var libraries = try await usual
        if !extras.isEmpty {
            libraries = try await RunnelLibraries(
                runnel: runnel, extras: extras, buildSystem: buildSystem, toolchain: toolchain, cache: cache)
        }

        let stamp = try [Inputs.tool.stamp(), toolchain.version, libraries.stamp].joined(separator: " ")
        let builder = Builder(
            context: BuildContext(
                folder: output.scratch, toolchain: toolchain, libraries: libraries, plan: plan, progress: progress,
                stamp: stamp, watchesMemory: exploring != nil))
        let built = try await builder.buildModules()
        progress.say("Linking")
        let programs = try await builder.link(built)

        let analysis = Analysis(plan: plan, built: built, root: project.root)
        var runs = plan.modules.flatMap { module -> [TestRun] in
            guard let program = programs[module.name], let result = built[module.name] else { return [] }
            return plan.tests[module.name, default: []].map {
                TestRun(
                    $0, module: module.name, program: program, bundles: builder.bundles,
                    qualifications: result.gaps.qualifications(of: $0, catalog: plan.catalog),
                    plan: module.testPlan, cutCause: analysis.cut(in: $0))
            }
        }
        for index in runs.indices where options.skipped.contains(where: runs[index].id.contains) {
            runs[index].isSkipped = true
        }
        let package = TestPackage(runs: runs, accepted: inputs.accepted)
        try output.scratch.appending(path: TestPackage.fileName).update(to: JSONEncoder().encode(package))

        let chosen = runs.filter { run in options.filters.isEmpty || options.filters.contains(where: run.id.contains) }
        if options.runsTests, chosen.isEmpty {
            throw Refusal(
                runs.isEmpty
                    ? (["\(project.name) has no unit tests."] + project.notes).map(\.printable).joined(separator: "\n")
                    : "No test's name has what --filter gives.")
        }
        let outcomes = options.runsTests ? try await test(chosen) : []
        if exploring?.isReplay == true, outcomes.allSatisfy({ $0.exploration == nil }) {
            throw Refusal("RUNNEL_REPLAY is the token of none of these tests. Use the whole command that came with it.")
        }
        let tool = [CommandLine.arguments[0]] + options.buildArguments
        var report = Report(
            project: project.name, output: options.output ?? output.url.path, tested: options.runsTests,
            tests: Report.Tests(
                chosen.indices.map { analysis.item(chosen[$0], options.runsTests ? outcomes[$0] : nil, tool: tool) }),
            viewModels: analysis.viewModels, causes: analysis.causes(outcomes),
            qualifications: analysis.qualifications(outcomes),
            cuts: analysis.cuts, missing: project.missing.filter { !imported.isDisjoint(with: $0.modules + [$0.name]) },
            notes: project.notes + plan.modules.compactMap { built[$0.name]?.note })
        report.replayed = exploring?.isReplay == true
        if options.runsTests {
            report.shortfalls = floor.shortfalls(of: report.tests, isFiltered: !options.filters.isEmpty)
        }

        var files = package.files(
            name: project.name, command: [Inputs.tool.path] + options.buildArguments, scratch: output.scratch)
        files["report.json"] = try report.json() + "\n"
        files["junit.xml"] = options.runsTests ? report.junit : nil
        files[".gitignore"] = options.output == nil ? "*\n" : nil
        try output.replaceFiles(with: files)
        return report
    }

    private func test(_ runs: [TestRun]) async throws -> [Outcome] {
        progress.say("\(exploring?.isReplay == false ? "Exploring" : "Running") \(counted(runs.count, "test"))")
        let (accepted, exploring) = (inputs.accepted, exploring)
        return try await runs.concurrentMap { try await $0.outcome(exploring: exploring, accepting: accepted) }
    }
}
