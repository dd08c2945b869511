#if os(Linux)
import Combine
import Foundation
import RunnelLoopback
import RunnelSimulation
import Testing

struct NetworkTests {
    /// The ways to make a request.
    enum Call: CaseIterable {
        case async, completionHandler, publisher, download, downloadTask

        @MainActor
        func text(of request: URLRequest, in session: URLSession) async throws -> String {
            let data: Data
            switch self {
            case .async: data = try await session.data(for: request).0
            case .publisher:
                data = try await session.dataTaskPublisher(for: request).map(\.data).values.first { @Sendable _ in true
                }!
            case .download:
                let file = try await session.download(for: request).0
                data = try Data(contentsOf: file)
                try FileManager.default.removeItem(at: file)
            case .downloadTask:
                data = try await withCheckedThrowingContinuation { continuation in
                    session.downloadTask(with: request) { file, _, error in
                        continuation.resume(with: error.map { .failure($0) } ?? Result { try Data(contentsOf: file!) })
                        try? file.map(FileManager.default.removeItem)
                    }.resume()
                }
            case .completionHandler:
                data = try await withCheckedThrowingContinuation { continuation in
                    session.dataTask(with: request) { data, _, error in
                        continuation.resume(with: error.map { .failure($0) } ?? .success(data!))
                    }.resume()
                }
            }
            return String(decoding: data, as: UTF8.self)
        }
    }

    let books = URLRequest(url: URL(string: "https://api.example.invalid/books?q=dune&key=secret")!)

    @Test(arguments: Call.allCases)
    func aStubAnswersAfterItsLatency(call: Call) async throws {
        for session in [nil, URLSession(configuration: .default), URLSession(configuration: .ephemeral)] {
            try await simulate { simulation in
                simulation.network.stub("GET", "/books", latency: .milliseconds(200), reply: .json("[1]"))
                // Read outside, `.shared` would be the session that the real-time tests beside this one are using.
                let text = try await call.text(of: books, in: session ?? .shared)
                #expect(text == "[1]")
                #expect(simulation.elapsed == .milliseconds(200))
                #expect(simulation.network.requests.map(\.url) == [books.url])
            }
        }
    }

    @Test(arguments: Call.allCases)
    func aStubCanFailOrTimeOut(call: Call) async throws {
        try await simulate { simulation in
            let configuration = URLSessionConfiguration.ephemeral
            configuration.timeoutIntervalForRequest = 15
            let session = URLSession(configuration: configuration)
            simulation.network.stub("GET", "/books", reply: .failure(.notConnectedToInternet))
            var error = await #expect(throws: URLError.self) { try await call.text(of: books, in: session) }
            #expect(error?.code == .notConnectedToInternet)

            simulation.network.stub("GET", "/books", latency: .seconds(100), reply: .status(200))
            error = await #expect(throws: URLError.self) { try await call.text(of: books, in: session) }
            #expect(error?.code == .timedOut)
            #expect(simulation.elapsed == .seconds(15))
        }
    }

    @Test(arguments: [
        ("get", "books", true), ("GET", "/books/", true), ("GET", "/books?q=dune", true),
        ("GET", "https://API.example.invalid/books", true), ("POST", "/books", false), ("GET", "/book", false),
        ("GET", "/books?q=emma", false), ("GET", "https://other.invalid/books", false),
    ])
    func aStubMatchesByMethodAndPath(method: String, path: String, matches: Bool) async throws {
        try await simulate { simulation in
            simulation.network.stub(method, path, reply: .json("yes"))
            do {
                let text = try await Call.async.text(of: books, in: URLSession(configuration: .ephemeral))
                #expect(matches && text == "yes")
            } catch {
                #expect(!matches)
                #expect(error.localizedDescription.hasPrefix("No stub matches GET api.example.invalid/books."))
                #expect(!error.localizedDescription.contains("secret"))
            }
        }
    }

    @Test func aResponderSeesTheRequestAsItWouldGoOut() async throws {
        try await simulate { simulation in
            simulation.network.stub("PUT", "/books") { request in
                .status(
                    201, headers: ["X-Token": request.value(forHTTPHeaderField: "X-Token")!], body: request.httpBody!)
            }
            let configuration = URLSessionConfiguration.ephemeral
            configuration.httpAdditionalHeaders = ["X-Token": "7"]
            var request = books
            request.httpMethod = "PUT"
            let (data, response) = try await URLSession(configuration: configuration).upload(
                for: request, from: Data([1]))
            #expect(data == Data([1]))
            #expect((response as? HTTPURLResponse)?.statusCode == 201)
            #expect((response as? HTTPURLResponse)?.value(forHTTPHeaderField: "X-Token") == "7")
        }
    }

    @Test(arguments: [0, 999, 1000])
    func aCancelledRequestEndsAtOnce(milliseconds: Int) async throws {
        try await simulate { simulation in
            simulation.network.stub("GET", "/books", latency: .seconds(1), reply: .json("[]"))
            let request = Task { try await Call.async.text(of: books, in: URLSession(configuration: .default)) }
            try await Task.sleep(for: .milliseconds(milliseconds))
            request.cancel()
            await #expect(throws: URLError.self) { try await request.value }
            #expect(simulation.elapsed == .milliseconds(milliseconds))
        }
    }

    @Test func aTestsOwnProtocolComesFirst() async throws {
        final class Mock: URLProtocol {
            override class func canInit(with request: URLRequest) -> Bool { true }
            override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
            override func stopLoading() {}
            override func startLoading() {
                sleep(2)
                client?.urlProtocol(self, didFailWithError: URLError(.cannotFindHost))
            }
        }
        try await simulate { simulation in
            simulation.network.stub("GET", "/books", reply: .json("[]"))
            let configuration = URLSessionConfiguration.ephemeral
            configuration.protocolClasses = [Mock.self]
            let session = URLSession(configuration: configuration)
            await #expect(throws: URLError.self) { try await Call.completionHandler.text(of: books, in: session) }
            #expect(simulation.elapsed == .seconds(2))
        }
    }

    @Test(arguments: Call.allCases)
    func aVirtualTimeoutCannotBeatALoopbackReply(call: Call) async throws {
        let body = String(repeating: "x", count: 100_000)
        let log = try await logOf { log in
            let server = try LoopbackServer { request in
                usleep(5_000)
                return request.path == "/moved" ? .json(body) : .init(status: 302, headers: ["Location": "/moved"])
            }
            Simulation.current?.network.stub("GET", "/books", reply: .status(500))
            DispatchQueue.main.asyncAfter(deadline: .now() + .microseconds(1)) { log.add("timeout") }
            let text = try await call.text(of: URLRequest(url: server.url), in: URLSession(configuration: .ephemeral))
            log.stamp("\(text == body) \(server.requests.count)")
        }
        #expect(log == ["true 2 0", "timeout"])
    }

    @Test(arguments: Call.allCases)
    func theSharedSessionServesSimulationsAndRealTestsAtOnce(call: Call) async throws {
        let server = try LoopbackServer(always: .json("real"))
        let request = URLRequest(url: server.url)
        async let real: Void = {
            for _ in 0..<20 {
                let text = try await call.text(of: request, in: .shared)
                #expect(text == "real")
            }
        }()
        for _ in 0..<20 {
            let (text, elapsed) = try await simulate { simulation in
                simulation.network.stub("GET", "/", latency: .seconds(1), reply: .json("stub"))
                return (try await call.text(of: request, in: .shared), simulation.elapsed)
            }
            #expect(text == "stub" && elapsed == .seconds(1))
        }
        try await real
    }

    @Test func aRealFailureArrives() async throws {
        let request = URLRequest(url: try LoopbackServer.refusingURL)
        try await simulate { _ in
            let error = await #expect(throws: URLError.self) { try await Call.async.text(of: request, in: .shared) }
            #expect(error?.code == .cannotConnectToHost)
        }
    }

    @Test func aFailedSimulationsRealRequestIsHungUp() async throws {
        let server = try LoopbackServer(always: .silence)
        _ = try await failure { simulation in
            URLSession(configuration: .ephemeral).dataTask(with: server.url).resume()
            try await simulation.inRealTime { await server.waitForRequest() }
            while true { await Task.yield() }
        }
        await server.waitForHangUp()
        #expect(server.requests.count == 1)
    }
}
#endif
