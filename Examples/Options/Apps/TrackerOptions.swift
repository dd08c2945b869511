import Foundation
import ShowcaseSupport
import ShowcaseTracker

enum TrackerOptions {
    static let help: String = """
        tracker [--open URL] [--state FILE] [--data FILE|none] [--offline]
        [--base-url URL] [--replies normal|slow|failing]
        An issue tracker, on made-up data unless --base-url is given.
        --open      a link to open, such as tracker://projects/1/issues/7
        --state     a file that remembers the place from one run to the next
        --data      where issues and unsent changes are kept, in place of your data folder
        --offline   start offline, on what was kept
        --base-url  a server with the API in Examples/Tracker/README.md
        --replies   how the made-up server answers
        """

    static func read(_ arguments: inout Arguments) throws -> TrackerLaunch {
        var launch = TrackerLaunch()
        launch.isInteractive = arguments.isInteractive
        launch.link = try arguments.text("--open")
        launch.stateFile = try arguments.value("--state", expected: "a file's name") {
            $0.isEmpty ? nil : URL(fileURLWithPath: $0)
        }
        launch.isOnline = !arguments.flag("--offline")
        let data = try arguments.value("--data", expected: "a file's name, or none") { $0.isEmpty ? nil : $0 }
        if let data {
            launch.dataFile = data == "none" ? nil : URL(fileURLWithPath: data)
        } else if arguments.isInteractive || !launch.isOnline {
            // Any other printed screen uses no saved data, so that it does not depend on earlier runs.
            launch.dataFolder = dataFolder(arguments.environment)
        }
        let replies: SampleTracker.Replies? = try arguments.choice("--replies")
        if let url = try arguments.webAddress("--base-url") {
            guard replies == nil else { throw Problem("--replies is for the made-up data, and not for --base-url.") }
            launch.makeService = { WebTracker(baseURL: url) }
        } else {
            let hasColleagues = arguments.isInteractive
            launch.makeService = { SampleTracker(replies: replies ?? .normal, hasColleagues: hasColleagues) }
        }
        return launch
    }

    /// The folder for Tracker's data. It is nil if the environment names no home folder, so that a test writes nothing
    /// there.
    private static func dataFolder(_ environment: [String: String]) -> URL? {
        guard environment["HOME"] != nil || environment["XDG_DATA_HOME"] != nil else { return nil }
        return FileManager.default.urls(for: .applicationSupportDirectory, in: .userDomainMask).first?
            .appendingPathComponent("runnel-tracker")
    }
}
