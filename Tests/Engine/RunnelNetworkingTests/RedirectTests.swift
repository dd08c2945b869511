// These are Runnel's rules. Apple's calls have their own.
#if canImport(FoundationNetworking)
import Combine
import Foundation
import RunnelLoopback
import Testing

@Suite(.timeLimit(.minutes(10))) final class RedirectTests: Sendable {
    static let secrets = ["Authorization": "Bearer t", "Proxy-Authorization": "Basic p", "Cookie": "own=1"]

    let (home, away): (LoopbackServer, LoopbackServer)

    /// Each server redirects to its query's `to`, with the `status` there or else 302.
    init() throws {
        let respond: @Sendable (LoopbackServer.Request) -> LoopbackServer.Reply = {
            guard let target = $0.query["to"] else { return .json("here") }
            return .init(
                status: $0.query["status"].flatMap(Int.init) ?? 302, headers: ["Location": target],
                body: Data("gone".utf8))
        }
        (home, away) = (try LoopbackServer(respond: respond), try LoopbackServer(respond: respond))
    }

    // MARK: Credentials

    @Test(arguments: Call.allCases, [true, false])
    func credentialsStopAtTheFirstOtherOrigin(call: Call, areTheSessions: Bool) async throws {
        let fields = Self.secrets.merging(["X-App": "runnel"]) { $1 }
        var request = URLRequest(url: home.redirect(to: home.redirect(to: away.redirect(to: home.url))))
        if !areTheSessions { request.allHTTPHeaderFields = fields }
        let session = URLSession.ephemeral { if areTheSessions { $0.httpAdditionalHeaders = fields } }
        #expect(try await call.send(request, in: session) == (200, "here"))
        #expect(home.requests.map(\.secrets) == [Self.secrets, Self.secrets, [:]])
        #expect(away.requests.map(\.secrets) == [[:]])
        #expect((home.requests + away.requests).allSatisfy { $0.headers["x-app"] == "runnel" })
    }

    @Test(arguments: [
        ("https://a.test/x", true), ("HTTPS://A.test:443/x", true), ("http://a.test/x", false),
        ("http://a.test:443/x", false), ("https://a.test:8443/x", false), ("https://www.a.test/x", false),
    ])
    func anOriginIsASchemeAHostAndAPort(target: String, isSame: Bool) async throws {
        var request = URLRequest(url: try #require(URL(string: "https://a.test/?to=\(target)")))
        request.setValue("secret", forHTTPHeaderField: "Authorization")
        #expect(try await Call.data.send(request, in: Mover.session).body == (isSame ? "secret" : "none"))
    }

    @Test func aHostFieldStaysWithItsOrigin() async throws {
        var request = URLRequest(url: home.redirect(to: away.url))
        request.setValue("home.test", forHTTPHeaderField: "Host")
        _ = try await URLSession.ephemeral().data(for: request)
        #expect(away.requests.map { "http://\($0.headers["host"] ?? "")" } == [away.url.absoluteString])
    }

    @Test func aStoredCookieGoesOnlyWhereItBelongs() async throws {
        let session = URLSession.ephemeral()
        let cookie = HTTPCookie(properties: [.name: "id", .value: "7", .domain: "127.0.0.1", .path: "/"])
        session.configuration.httpCookieStorage?.setCookie(try #require(cookie))
        _ = try await session.data(from: home.redirect(to: "http://localhost:\(try #require(away.url.port))/"))
        #expect((home.requests + away.requests).map { $0.headers["cookie"] } == ["id=7", nil])
    }

    // MARK: Methods and bodies

    @Test(arguments: [301, 302, 303, 307, 308], ["GET", "HEAD", "POST", "PUT", "DELETE"])
    func theMethodAndTheBody(status: Int, method: String) async throws {
        var request = URLRequest(url: home.redirect(to: "/", status: status))
        request.httpMethod = method
        if method.hasPrefix("P") {
            request.httpBody = Data("form".utf8)
            request.allHTTPHeaderFields = ["content-type": "text/plain", "Content-Length": "4"]
        }
        _ = try await URLSession.shared.data(for: request)
        let becomesGet = status == 303 && method != "HEAD" || status < 303 && method == "POST"
        let last = try #require(home.requests.dropFirst().first)
        #expect(last.method == (becomesGet ? "GET" : method))
        #expect(last.body == (becomesGet ? Data() : request.httpBody ?? Data()))
        #expect((last.headers["content-type"] == nil) == last.body.isEmpty)
    }

    enum Body: CaseIterable { case publisher, download, upload, file, stream }

    @Test(arguments: Body.allCases, [303, 307, 308])
    func everyKindOfBodyIsSentAgain(kind: Body, status: Int) async throws {
        let body = Data(repeating: 7, count: 100_000)
        var request = URLRequest(url: home.redirect(to: away.redirect(to: "/", status: status), status: 307))
        request.httpMethod = "POST"
        switch kind {
        case .publisher, .download:
            request.httpBody = body
            #expect(try await (kind == .download ? Call.download : .publisher).send(request, in: .shared).1 == "here")
        case .upload:
            _ = try await URLSession.shared.upload(for: request, from: body)
        case .file:
            let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID())")
            try body.write(to: file)
            defer { try? FileManager.default.removeItem(at: file) }
            _ = try await URLSession.shared.upload(for: request, fromFile: file)
        case .stream:
            request.httpBodyStream = InputStream(data: body)
            _ = try await URLSession.shared.data(for: request, delegate: StreamMaker(body))
        }
        #expect((home.requests + away.requests).map { $0.body == body } == [true, true, status != 303])
        #expect(away.requests.last?.method == (status == 303 ? "GET" : "POST"))
    }

    @Test func aStreamThatCannotBeSentAgainFails() async throws {
        var request = URLRequest(url: home.redirect(to: "/", status: 307))
        (request.httpMethod, request.httpBodyStream) = ("POST", InputStream(data: Data("once".utf8)))
        await expectFailure(.requestBodyStreamExhausted) { try await URLSession.shared.data(for: request) }
        #expect(home.requests.count == 1)
    }

    // MARK: Locations

    /// Most are the examples of RFC 3986, section 5.4.
    @Test(arguments: [
        ("g", "/b/c/g"), ("./g", "/b/c/g"), ("g/", "/b/c/g/"), ("/g", "/g"), ("?y", "/b/c/d;p?y"),
        ("g?y", "/b/c/g?y"), (";x", "/b/c/;x"), (".", "/b/c/"), ("..", "/b/"), ("../g", "/b/g"), ("../..", "/"),
        ("../../../g", "/g"), ("/./g", "/g"), ("/../g", "/g"), ("g/../h", "/b/c/h"), ("g?y/../x", "/b/c/g?y/../x"),
        ("/b/c/d;p/", "/b/c/d;p/"), ("/a%2Fb%20c?d=%26", "/a%2Fb%20c?d=%26"), ("/a b/é", "/a%20b/%C3%A9"),
        ("/a%20b?ids[]=1&q=%26", "/a%20b?ids%5B%5D=1&q=%26"), ("//HOST/g/", "/g/"), ("HTTP://HOST/g", "/g"),
        ("/100%?a=%26", "/100%25?a=%26"), ("/.//g", "//g"), ("/a//b", "/a//b"),
    ])
    func aLocationIsResolved(location: String, target: String) async throws {
        let server = try LoopbackServer {
            let location = location.replacing("HOST", with: $0.headers["host"] ?? "")
            return $0.target == "/b/c/d;p?q" ? .init(status: 301, headers: ["Location": location]) : .json("here")
        }
        let (_, response) = try await URLSession.shared.data(from: #require(URL(string: "\(server.url)/b/c/d;p?q")))
        #expect(server.requests.map(\.target) == ["/b/c/d;p?q", target])
        #expect(response.url?.absoluteString == "\(server.url)\(target)")
    }

    @Test(arguments: [("/new", "old"), ("/new#own", "own")])
    func aFragmentIsKeptUnlessReplaced(location: String, fragment: String) async throws {
        let url = try #require(URL(string: "\(home.redirect(to: location))#old"))
        #expect(try await URLSession.shared.data(from: url).1.url?.fragment == fragment)
        #expect(home.requests.last?.target == "/new")
    }

    @Test(arguments: ["file:///dev/null", "data:,hello", "app://done"])
    func aServerCannotPointOutsideTheWeb(location: String) async {
        await expectFailure(.unsupportedURL) { try await URLSession.shared.data(from: home.redirect(to: location)) }
    }

    @Test(arguments: ["http://[::1]:1/x", "//", "http:", "http://", "http:g", "?q=[%]", "#", "", "mailto:a@b"])
    func anOddLocationNeverTraps(location: String) async {
        _ = try? await URLSession.shared.data(from: home.redirect(to: location), delegate: Delegate { $1(nil) })
    }

    @Test(arguments: [300, 305, 306])
    func otherStatusesAreTheReply(status: Int) async throws {
        #expect(try await Call.data.send(home.redirect(to: "/", status: status), in: .shared) == (status, "gone"))
    }

    @Test func twentyRedirectsAreFollowedAndNoMore() async throws {
        let server = try LoopbackServer {
            let left = Int($0.path.dropFirst()) ?? 0
            return left == 0 ? .json("here") : .init(status: 302, headers: ["Location": "\(left - 1)"])
        }
        #expect(try await Call.data.send(server.url.appending(path: "20"), in: .shared) == (200, "here"))
        await expectFailure(.httpTooManyRedirects) {
            try await Call.data.send(server.url.appending(path: "21"), in: .shared)
        }
        #expect(server.requests.count == 42)
    }

    // MARK: Delegates and stubs

    @Test(arguments: [true, false])
    func aHeaderThatTheDelegateRemovesStaysAway(isTheSessions: Bool) async throws {
        let delegate = Delegate { [port = home.url.port] proposed, answer in
            var next = proposed
            if next.url?.port != port { next.setValue(nil, forHTTPHeaderField: "X-Api-Key") }
            answer(next)
        }
        let fields = ["X-Api-Key": "secret", "X-App": "runnel"]
        var request = URLRequest(url: home.redirect(to: home.redirect(to: away.redirect(to: away.url))))
        if !isTheSessions { request.allHTTPHeaderFields = fields }
        let session = URLSession.ephemeral(delegate: delegate) {
            if isTheSessions { $0.httpAdditionalHeaders = fields }
        }
        _ = try await session.data(for: request)
        #expect((home.requests + away.requests).map { $0.headers["x-api-key"] } == ["secret", "secret", nil, nil])
        #expect(away.requests.map { $0.headers["x-app"] } == ["runnel", "runnel"])
    }

    @Test func theDelegateSeesTheSafeRequestAndHasTheLastWord() async throws {
        let delegate = Delegate { proposed, answer in
            #expect(proposed.value(forHTTPHeaderField: "Authorization") == nil && proposed.httpMethod == "GET")
            var next = proposed
            (next.httpMethod, next.httpBody) = ("PUT", Data("other".utf8))
            next.setValue("Bearer away", forHTTPHeaderField: "Authorization")
            answer(next)
        }
        var request = URLRequest(url: home.redirect(to: away.url))
        request.allHTTPHeaderFields = Self.secrets
        _ = try await Call.upload.send(request, in: .ephemeral(delegate: delegate))
        #expect(away.requests.map(\.secrets) == [["Authorization": "Bearer away"]])
        #expect(away.requests.map(\.body) == [Data("other".utf8)])
    }

    @Test(arguments: Call.allCases)
    func aStubMayRedirectToAStubOrAServer(call: Call) async throws {
        #expect(try await call.send(#require(URL(string: "https://a.test/?to=/x")), in: Mover.session) == (200, "none"))
        let url = try #require(URL(string: "https://a.test/?to=\(home.url)"))
        #expect(try await call.send(url, in: Mover.session) == (200, "here"))
        #expect(home.requests.map(\.body.count) == [call == .upload ? 2 : 0])
    }

    @Test func aServerMayRedirectToAStub() async throws {
        #expect(try await Call.data.send(home.redirect(to: "https://a.test/"), in: Mover.session) == (200, "none"))
    }

    @Test func theDelegateMayRefuseAStubsRedirect() async throws {
        let url = try #require(URL(string: "https://a.test/?to=/x"))
        let (_, response) = try await Mover.session.data(from: url, delegate: Delegate { $1(nil) })
        #expect((response as? HTTPURLResponse)?.statusCode == 307)
    }
}

extension LoopbackServer {
    func redirect(to target: some CustomStringConvertible, status: Int = 302) -> URL {
        let encoded = target.description.addingPercentEncoding(withAllowedCharacters: .alphanumerics)!
        return URL(string: "\(url)/?status=\(status)&to=\(encoded)")!
    }
}

extension LoopbackServer.Request {
    fileprivate var secrets: [String: String] {
        RedirectTests.secrets.keys.reduce(into: [:]) { $0[$1] = headers[$1.lowercased()] }
    }
}

private final class StreamMaker: NSObject, URLSessionTaskDelegate {
    let body: Data

    init(_ body: Data) {
        self.body = body
    }

    func urlSession(_: URLSession, task: URLSessionTask, needNewBodyStream give: @Sendable (InputStream?) -> Void) {
        give(InputStream(data: body))
    }
}

/// Takes every request but those for loopback. It redirects to the query's `to`, or else replies with `Authorization`.
private final class Mover: URLProtocol {
    static let session = URLSession.ephemeral { $0.protocolClasses = [Mover.self] }

    override class func canInit(with request: URLRequest) -> Bool { request.url?.host != "127.0.0.1" }
    override class func canonicalRequest(for request: URLRequest) -> URLRequest { request }
    override func stopLoading() {}

    override func startLoading() {
        guard let url = request.url, let target = url.query?.dropFirst("to=".count),
            let head = HTTPURLResponse(url: url, statusCode: 307, httpVersion: nil, headerFields: nil)
        else { return reply(status: 200, parts: [request.value(forHTTPHeaderField: "Authorization") ?? "none"]) }
        var next = request
        next.url = URL(string: String(target), relativeTo: url)?.absoluteURL
        client?.urlProtocol(self, wasRedirectedTo: next, redirectResponse: head)
        // Stubs that follow Apple's sample code end like this.
        client?.urlProtocol(self, didFailWithError: CocoaError(.userCancelled))
    }
}
#endif
