import Foundation

/// The command line.
struct Options {
    static let help: String = """
        Writes a Swift package in which an iOS app's view models and tests build on Linux, and says what was left out.

        runnel-port --sources FOLDER [--tests FOLDER] --output FOLDER [OPTION...]

          --sources FOLDER      The app's files. The module takes the folder's name. May be repeated.
          --tests FOLDER        A target of unit tests. May be repeated.
          --output FOLDER       Where to write the package: a new or empty folder, or one that this tool wrote.
          --fakes FOLDER        Files for Linux alone. Each replaces the app's files that declare the same things,
                                and those in Modules/NAME stand in for the module NAME.
          --package LOCATION    A package to depend on: a folder, URL, or URL#VERSION, #BRANCH or #COMMIT. May be repeated.
          --exclude PATH        A file or folder to pass over. May be repeated.
          --module NAME         The app's module, if it is not named after the first sources folder.
          --swift-version 5|6   The language mode. The default is 5.
          --main-actor          Isolates the app's code to the main actor by default.
          --define NAME         A condition for #if. DEBUG is always set. May be repeated.
          --runnel LOCATION     Where Runnel is. The default is the copy that this tool was built from.
          --json                Prints the report as JSON. It is always saved as report.json in the package.
        """

    var sources: [String] = []
    var tests: [String] = []
    var output: String = ""
    var fakes: [String] = []
    var packages: [String] = []
    var excluded: [String] = []
    var module: String?
    var runnel: String?
    var settings: BuildSettings = BuildSettings()
    var printsJSON: Bool = false

    init(_ arguments: [String]) throws {
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            func value() throws -> String {
                guard let value = parts.count == 2 ? parts[1] : rest.popFirst(), !value.isEmpty, !value.hasPrefix("--")
                else { throw Refusal("\(parts[0]) needs a value. See --help.") }
                return value
            }
            func identifier() throws -> String {
                let name = try value()
                guard name == Module.name(forFolder: name) else {
                    throw Refusal("\(parts[0]) takes a Swift identifier, and \(name.printable) is not one.")
                }
                return name
            }
            switch parts[0] {
            case "--sources": sources.append(try value())
            case "--tests": tests.append(try value())
            case "--output": output = try value()
            case "--fakes": fakes.append(try value())
            case "--package": packages.append(try value())
            case "--exclude": excluded.append(try value())
            case "--module": module = try identifier()
            case "--define": settings.conditions.append(try identifier())
            case "--runnel": runnel = try value()
            case "--swift-version": settings.languageMode = try value()
            case "--main-actor": settings.isolatesToMainActor = true
            case "--json": printsJSON = true
            default: throw Refusal("There is no option \(argument.printable). See --help.")
            }
        }
        if sources.isEmpty { throw Refusal("--sources is missing. See --help.") }
        if output.isEmpty { throw Refusal("--output is missing. See --help.") }
        if !["5", "6"].contains(settings.languageMode) { throw Refusal("--swift-version takes 5 or 6.") }
    }
}
