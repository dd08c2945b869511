import Foundation
import RunnelSimulation
import Testing
import XCTest

// The samples of docs/simulation.md.

@MainActor
final class Toast {
    private(set) var isVisible = false

    func show() {
        isVisible = true
        Task {
            try await Task.sleep(for: .seconds(3))
            isVisible = false
        }
    }
}

#if os(Linux)
@Test func aToastHidesAfterThreeSeconds() async throws {
    try await simulate { simulation in
        let toast = Toast()
        toast.show()
        await simulation.advance(by: .milliseconds(2999))
        #expect(toast.isVisible)
        await simulation.advance(by: .milliseconds(1))
        #expect(!toast.isVisible)
    }
}

@Test func aStubbedNetwork() async throws {
    try await simulate { simulation in
        let network = simulation.network
        network.stub("GET", "/books", latency: .milliseconds(200), reply: .json(#"["Dune"]"#))
        network.stub("GET", "/books?page=2", reply: .failure(.notConnectedToInternet))
        network.stub("POST", "/login") { request in .status(request.httpBody == nil ? 400 : 204) }

        simulation.network.allowHosts("staging.example.com")

        let (data, _) = try await URLSession.shared.data(from: URL(string: "https://example.invalid/books")!)
        #expect(try JSONDecoder().decode([String].self, from: data) == ["Dune"])
        #expect(simulation.elapsed == .milliseconds(200))
        #expect(network.requests.count == 1)
    }
}
#endif

@MainActor
@Suite(.simulated) struct ToastTests {
    @Test func itHides() async throws {
        let toast = Toast()
        toast.show()
        try await Task.sleep(for: .seconds(4))  // Takes no real time.
        #expect(!toast.isVisible)
    }

    @Test(.realTime) func itStartsHidden() {
        #expect(!Toast().isVisible)
    }
}

final class UploadTests: XCTestCase {
    func testARetryIsScheduled() {
        let retried = expectation(description: "retried")
        DispatchQueue.main.asyncAfter(deadline: .now() + 1) { retried.fulfill() }
        wait(for: [retried], timeout: 5)
    }

    func testThroughput() {
        #if os(Linux)
        XCTAssertNil(Simulation.current)
        #endif
    }
}

extension UploadTests: SimulatedTestCase {}  // In, with or without RUNNEL_SIMULATE.

extension UploadTests: RealTimeTestCase {  // Out. Without the list, the whole class is.
    var realTimeTests: [String]? { ["testThroughput"] }
}
