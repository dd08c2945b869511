import Foundation

/// The built `showcase`, run as a user would run it.
final class ShowcaseProcess {
    struct Result {
        let status: Int32
        let output: String
        let errors: String
    }

    let process = Process()
    private let exits = AsyncStream<Int32>.makeStream()

    init(_ arguments: [String], environment: [String: String] = [:]) {
        let bundle = Bundle(for: Self.self).bundleURL
        let products = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
        process.executableURL = products.appendingPathComponent("showcase")
        process.arguments = arguments
        process.environment = environment
        process.terminationHandler = { [exits] in exits.continuation.yield($0.terminationStatus) }
    }

    /// Waits for the exit. If the test runs out of time first, the process is ended.
    func status() async -> Int32 {
        for await status in exits.stream { return status }
        kill(process.processIdentifier, SIGKILL)
        return -1
    }

    /// Runs to the end without a terminal.
    static func run(_ arguments: [String], environment: [String: String] = [:], input: String = "") async throws
        -> Result
    {
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        func file(_ name: String, holding text: String = "") throws -> FileHandle {
            try Data(text.utf8).write(to: folder.appendingPathComponent(name))
            return try FileHandle(forUpdating: folder.appendingPathComponent(name))
        }
        func text(_ name: String) throws -> String {
            try String(contentsOf: folder.appendingPathComponent(name), encoding: .utf8)
        }

        let showcase = ShowcaseProcess(arguments, environment: environment)
        showcase.process.standardInput = try file("input", holding: input)
        showcase.process.standardOutput = try file("output")
        showcase.process.standardError = try file("errors")
        try showcase.process.run()
        return Result(status: await showcase.status(), output: try text("output"), errors: try text("errors"))
    }
}
