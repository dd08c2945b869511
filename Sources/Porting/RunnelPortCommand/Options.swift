import Foundation
import RunnelPortProject

/// The command line.
struct Options: Sendable {
    static let help: String = """
        Builds an iOS app's unit tests for Linux, runs them on virtual time, and gives each a verdict.

        runnel-port [PROJECT] [--test] [--explore N] [OPTION...]

          PROJECT               An .xcodeproj, an .xcworkspace, a package, or a folder that holds one. The default is here.
          --test                Runs the tests, writes junit.xml, and exits 1 if one failed or none ran.
          --explore N           As --test, and tries N orders of each test's work. A flaky test fails, with a token.
          --lag SECONDS         Lets such an order hold up work for this long in all, while timers fall due.
          --filter TEXT         Runs only the tests whose names have this text. May be repeated.
          --skip TEXT           Counts the tests whose names have this text as not run. May be repeated.
          --at-least COUNT      Exits 1 if fewer tests than this ran.
          --baseline FILE       Exits 1 if a test that ran in this earlier report.json no longer can.
          --output FOLDER       A new or empty folder, or one that this tool wrote. The default is .runnel in the project.
          --fakes FOLDER        Swift for Linux alone. May be repeated. The default is RunnelFakes in the project.
          --accept FILE         Qualifications to accept, one to a line. The default is accepted.txt among the fakes.
          --package LOCATION    A copy of a dependency, or a further package: a folder, URL, or URL#VERSION, #BRANCH or
                                #COMMIT. May be repeated.
          --checkouts FOLDER    A folder of dependencies, named after their repositories. May be repeated.
          --exclude PATH        A file or folder to pass over. May be repeated.
          --define NAME         A further condition for #if. May be repeated.
          --runnel LOCATION     Where Runnel is. The default is the copy that this tool was built from.
          --build-system NAME   How SwiftPM builds Runnel: native or swiftbuild. The default is SwiftPM's.
          --json                Prints the report as JSON. It is always saved as report.json in the output folder.

        For an app that has no project file:

          --sources FOLDER      The app's files. The module takes the folder's name. May be repeated.
          --tests FOLDER        A target of unit tests. May be repeated.
          --module NAME         The app's module, if it is not named after the first sources folder.
          --swift-version 5|6   The language mode. The default is 5.
          --main-actor          Isolates the app's code to the main actor by default.
        """

    /// The arguments that decide what is built, as they were typed. A command that repeats this build starts with them.
    private(set) var buildArguments: [String] = []
    var project: String?
    var sources: [String] = []
    var tests: [String] = []
    var module: String?
    var settings: SwiftSettings = SwiftSettings()
    var conditions: [String] = []
    var output: String?
    var fakes: [String] = []
    var accepted: String?
    var packages: [String] = []
    var checkouts: [String] = []
    var excluded: [String] = []
    var runnel: String?
    var buildSystem: String?
    var runsTests: Bool = false
    var schedules: Int?
    var lag: Double?
    var filters: [String] = []
    var skipped: [String] = []
    var minimum: Int?
    var baseline: String?
    var printsJSON: Bool = false

    init(_ arguments: [String]) throws {
        var rest = arguments[...]
        var given: Set<String> = []
        while let argument = rest.popFirst() {
            let before = rest
            let name = try read(argument, rest: &rest)
            given.insert(name)
            if !["--test", "--explore", "--lag", "--filter", "--at-least", "--baseline", "--json"].contains(name) {
                buildArguments += [argument] + before.dropLast(rest.count)
            }
        }
        if let stray = ["--tests", "--module", "--swift-version", "--main-actor"].first(where: given.contains),
            sources.isEmpty
        {
            throw Refusal("\(stray) goes with --sources. A project has its own targets and settings.")
        }
        if project != nil, !sources.isEmpty { throw Refusal("Give a project or --sources, and not both.") }
        if let stray = ["--filter", "--at-least", "--baseline"].first(where: given.contains), !runsTests {
            throw Refusal("\(stray) goes with --test.")
        }
        if lag != nil, schedules == nil { throw Refusal("--lag goes with --explore.") }
    }

    /// Returns the option's name.
    private mutating func read(_ argument: String, rest: inout ArraySlice<String>) throws -> String {
        guard argument.hasPrefix("-") else {
            guard project == nil else { throw Refusal("Only one project can be given. See --help.") }
            project = argument
            return ""
        }
        let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        let name = parts[0]
        func flag() throws -> Bool {
            guard parts.count == 1 else { throw Refusal("\(name) takes no value. Leave it out to turn it off.") }
            return true
        }
        func value(_ what: String = "", where isValid: (String) -> Bool = { _ in true }) throws -> String {
            guard let value = parts.count == 2 ? parts[1] : rest.popFirst(), !value.isEmpty, !value.hasPrefix("--")
            else { throw Refusal("\(name) needs a value. See --help.") }
            guard isValid(value) else { throw Refusal("\(name) takes \(what), and not \(value.printable).") }
            return value
        }
        func identifier() throws -> String {
            try value("a Swift identifier") { $0 == $0.moduleName }
        }
        switch name {
        case "--test": runsTests = try flag()
        case "--explore": (runsTests, schedules) = (true, Int(try value("a number above 0") { Int($0) ?? 0 > 0 }))
        case "--lag": lag = Double(try value("seconds, from 0 to 3600") { (0...3_600).contains(Double($0) ?? -1) })
        case "--filter": filters.append(try value())
        case "--skip": skipped.append(try value())
        case "--at-least": minimum = Int(try value("a number") { Int($0) ?? -1 >= 0 })
        case "--baseline": baseline = try value()
        case "--output": output = try value()
        case "--fakes": fakes.append(try value())
        case "--accept": accepted = try value()
        case "--package": packages.append(try value())
        case "--checkouts": checkouts.append(try value())
        case "--exclude": excluded.append(try value())
        case "--define": conditions.append(try identifier())
        case "--runnel": runnel = try value()
        case "--build-system":
            buildSystem = try value("native or swiftbuild", where: ["native", "swiftbuild"].contains)
        case "--json": printsJSON = try flag()
        case "--sources": sources.append(try value())
        case "--tests": tests.append(try value())
        case "--module": module = try identifier()
        case "--swift-version": settings.languageMode = try value("5 or 6", where: ["5", "6"].contains)
        case "--main-actor": settings.isolatesToMainActor = try flag()
        default: throw Refusal("There is no option \(name.printable). See --help.")
        }
        return name
    }
}
