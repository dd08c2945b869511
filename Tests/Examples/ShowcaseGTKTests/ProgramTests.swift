import Foundation
import RunnelGTKProbe
import RunnelTesting
import XCTest

/// The built `showcase-gtk`, run as a user would run it.
final class ProgramTests: XCTestCase {
    private let process = Process()
    private let pipe = Pipe()

    override func tearDown() {
        if process.isRunning { process.terminate() }
    }

    private func launch(_ arguments: String..., environment: [String: String] = [:]) throws {
        let bundle = Bundle(for: Self.self).bundleURL
        let products = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
        process.executableURL = products.appendingPathComponent("showcase-gtk")
        process.arguments = arguments
        process.environment = environment
        process.standardOutput = pipe
        process.standardError = pipe
        try process.run()
    }

    @MainActor
    private func expectExit(_ status: Int32, saying text: String, line: UInt = #line) async throws {
        try await waitUntil(timeout: .seconds(30)) { !process.isRunning }
        let output = String(decoding: pipe.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        XCTAssertEqual(process.terminationStatus, status, output, line: line)
        XCTAssertTrue(text.isEmpty || output.contains(text), output, line: line)
    }

    #if GTK
    @MainActor
    func testHelpNeedsNoDisplay() async throws {
        try launch("--help")
        try await expectExit(0, saying: "showcase-gtk squad [--source")
    }

    @MainActor
    func testWrongUsageIsNamed() async throws {
        try launch("squad", "--filter", "coaches")
        try await expectExit(2, saying: "coaches")
    }

    @MainActor
    func testAMissingDisplayIsNamed() async throws {
        try launch(environment: ["GDK_BACKEND": "x11"])
        try await expectExit(1, saying: "Cannot open a display")
    }

    /// A loop that polled, or that spun, would never leave the main thread asleep for a whole second.
    @MainActor
    func testItSleepsWhenIdleAndEndsWithItsWindow() async throws {
        try launch("feed", "--source", "single", environment: ProcessInfo.processInfo.environment)
        try await Robot.pointAtWindow(of: process)

        let status = "/proc/\(process.processIdentifier)/status"
        var last = (switches: [Substring](), since: ContinuousClock.now)
        try await waitUntil(timeout: .seconds(30)) {
            let lines = try String(contentsOfFile: status, encoding: .utf8).split(separator: "\n")
            let switches = lines.filter { $0.contains("ctxt_switches") || $0.hasPrefix("State:") }
            if switches != last.switches { last = (switches, .now) }
            return last.since + .seconds(1) < .now && switches.contains { $0.contains("sleeping") }
        }

        try await Robot.press("ctrl+q")
        try await expectExit(0, saying: "")
    }
    #else
    @MainActor
    func testWithoutTheTraitItSaysHowToBuildIt() async throws {
        try launch()
        try await expectExit(1, saying: "swift run --traits GTK showcase-gtk")
    }
    #endif
}
