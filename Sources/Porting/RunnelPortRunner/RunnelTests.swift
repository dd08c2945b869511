import Foundation
import RunnelHeadlessXCTest
import RunnelPortRuntime
import RunnelSimulation
import Testing
import XCTest

/// Runs one test of a ported app, as all that its process does. Only code that `runnel-port` writes calls this.
public enum RunnelTests {
    /// The program. Its arguments are an XCTest's entry point, or else those of Swift Testing.
    public static func main() -> Never {
        SimulatorLocale.settle()
        if let refusal = ExplorationSummary.refusal { TestLog.write(.init(.refusal, refusal)) }
        ExplorationSummary.observe { TestLog.write(TestLog.Entry($0)) }
        SimulationWarning.observeRepairs { warning in
            // The line number is left out, so that an accepted qualification outlasts an edit to the file.
            RunnelGap.qualify("a repair in \(warning.place.replacing(#/:\d+/#, with: "")): \(warning.cause)")
        }
        let argument = CommandLine.arguments.dropFirst().first ?? ""
        if !argument.hasPrefix("--") {
            guard let entry = dlsym(nil, argument) else { end(TestLog.noSuchTest) }
            unsafeBitCast(entry, to: (@convention(c) () -> Void).self)()
        }
        Task { @MainActor in end(await __swiftPMEntryPoint()) }
        while true { _ = RunLoop.main.run(mode: .default, before: .distantFuture) }
    }

    /// Runs a synchronous XCTest, which XCTest calls on the main thread.
    public static func run<Case: ForwardingTestCase>(
        _: Case.Type, _ name: String, _ body: @escaping @MainActor (Case) throws -> Void
    ) {
        let method: XCTestCaseClosure = {
            nonisolated(unsafe) let test = $0 as! Case
            try MainActor.assumeIsolated { try body(test) }
        }
        run(entry: (Case.self, [(name, method)]))
    }

    /// Runs an asynchronous XCTest.
    public static func runAsync<Case: ForwardingTestCase>(
        _: Case.Type, _ name: String, _ body: @escaping (Case) async throws -> Void
    ) {
        let method: (Case) -> () throws -> Void = asyncTest { (test: Case) in { try await body(test) } }
        run(entry: (Case.self, [(name, { try method($0 as! Case)() })]))
    }

    private static func run(entry: XCTestCaseEntry) -> Never {
        end(XCTMain([entry], arguments: [CommandLine.arguments[0]], observers: [LoggingObserver()]))
    }

    /// Work that the test left behind gets no time to run, and no chance to crash in the exit handlers.
    private static func end(_ status: CInt) -> Never {
        TestLog.write(.init(.end))
        fflush(nil)
        _exit(status)
    }
}
