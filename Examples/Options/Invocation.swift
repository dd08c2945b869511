/// A parsed command line, the same for `showcase` and `showcase-gtk`.
package struct Invocation: Sendable {
    /// The apps, in the order of their tabs.
    package static let apps: [any AppOptions.Type] = [
        WeatherOptions.self, SquadOptions.self, FeedOptions.self, LoginOptions.self,
        TickerOptions.self,
    ]

    /// Whether `--help` was given, in which case nothing else was read.
    package let wantsHelp: Bool

    /// Whether the app is to stay open for input.
    package let isInteractive: Bool

    /// The options of the app that the command line names, if it names one.
    private var chosen: (any AppOptions)?

    /// - Parameters:
    ///   - words: The command line without the program's name.
    ///   - environment: The process's environment.
    ///   - alwaysInteractive: Whether the app stays open even without `--interactive`.
    /// - Throws: What is wrong with the command line.
    package init(_ words: [String], environment: [String: String], alwaysInteractive: Bool = false) throws(UsageError) {
        var arguments = Arguments(words, environment: environment)
        wantsHelp = arguments.flag("--help") || arguments.flag("-h") || words.first == "help"
        isInteractive = arguments.flag("--interactive") || alwaysInteractive
        arguments.isInteractive = isInteractive
        if wantsHelp { return }

        if let command = arguments.command() {
            guard let app = Self.apps.first(where: { $0.command == command }) else {
                let known = Self.apps.map { $0.command }.joined(separator: ", ")
                throw UsageError("Unknown app \(quoted(command)). The apps are \(known).")
            }
            chosen = try app.init(&arguments)
        }
        if let extra = try arguments.operands().first { throw UsageError("Unexpected argument \(quoted(extra)).") }
    }

    /// The command of the app that was named, if any.
    package var command: String? { chosen.map { type(of: $0).command } }

    /// An app's options: as given if it is the one named, and otherwise its defaults.
    package func options<Options: AppOptions>(_: Options.Type = Options.self) -> Options {
        chosen as? Options ?? Options()
    }

    /// Every app's entry for `--help`.
    package static func help(program: String) -> String {
        apps.map { "  \(program) \($0.command) " + $0.help.split(separator: "\n").joined(separator: "\n      ") }
            .joined(separator: "\n\n")
    }
}
