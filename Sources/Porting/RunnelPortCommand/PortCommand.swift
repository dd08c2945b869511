import Foundation
import RunnelPortProject

/// `runnel-port`: runs an iOS app's own tests on Linux.
@main
enum PortCommand {
    static func main() async {
        let arguments = Array(CommandLine.arguments.dropFirst())
        if arguments.contains("--help") || arguments.contains("-h") { return print(Options.help) }
        Interruption.watch()
        do {
            if arguments.first == TestPackage.option { return try await TestPackage.runOne(arguments.dropFirst()) }
            let options = try Options(arguments)
            let report = try await Port(options, progress: ProgressLog()).run()
            print(try options.printsJSON ? report.json() : report.text)
            exit(report.shortfalls.isEmpty && report.tests.failed == 0 ? 0 : 1)
        } catch {
            complain(Refusal(describing: error).message)
            exit(1)
        }
    }

    /// A message may quote any argument, and a URL may be given where a path belongs.
    static func complain(_ message: String) {
        try? FileHandle.standardError.write(contentsOf: Data("runnel-port: \(message.withoutSecrets)\n".utf8))
    }
}
