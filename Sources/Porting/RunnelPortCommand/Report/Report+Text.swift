extension Report {
    /// The report for a terminal. Only the JSON has every cause and every file.
    var text: String {
        let summary = [
            "\(viewModels.ported) of \(counted(viewModels.total, "view model")) and \(tests.ported) of \(counted(tests.total, "test")) came across, "
                + "in \(fileCount - leftOut.count) of \(counted(fileCount, "Swift file"))."
        ]
        let ranking = causes.prefix(20).map { cause in
            let more = cause.files.count > 3 ? " and \(cause.files.count - 3) more" : ""
            return
                "frees \(cause.frees), blocks \(cause.blocks): \(cause.cause) (\(cause.files.prefix(3).joined(separator: ", "))\(more))"
        }
        let hint = "No test imports \(module). If the app's module has another name, give it with --module."
        return [
            summary,
            section("View models that were left out:", explanations(viewModels)),
            section("Tests that were left out:", explanations(tests)),
            section("Causes, by the view models that each would free:", ranking),
            section(
                "Files to fake, by the view models that each would free:",
                filesToFake.prefix(10).map { "frees \($0.frees): \($0.file)" }),
            testsMissTheApp ? [hint] : [],
            [
                "The package is in \(output). Run `swift test` there. Its report.json lists every file that was left out."
            ],
        ].filter { !$0.isEmpty }.map { $0.map(\.printable).joined(separator: "\n") }.joined(separator: "\n\n")
    }

    private func section(_ title: String, _ lines: [String]) -> [String] {
        lines.isEmpty ? [] : [title] + lines.map { "  " + $0 }
    }

    private func explanations(_ tally: Tally) -> [String] {
        tally.items.compactMap { item in
            item.explanation.map { $0 + (item.causes.count > 1 ? " (\(item.causes.count) causes in all)" : "") }
        }
    }
}
