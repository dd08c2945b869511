import RunnelLoopback
import Testing

@Suite(.timeLimit(.minutes(10)))
struct LoginCommandTests {
    @Test func theSampleAccountLogsIn() async throws {
        let result = try await ShowcaseProcess.run(
            ["login", "--user", "demo"], environment: ["SHOWCASE_PASSWORD": "showcase"])
        #expect(result.status == 0)
        #expect(result.output.contains("Welcome, demo."))
    }

    @Test(arguments: [
        ("open sesame", 200, 0, "Welcome, ada."), ("open sesame", 401, 1, "Wrong user name or password."),
        ("open sesame", 500, 1, "HTTP 500"), ("sesam", 200, 1, "at least 6 characters"),
    ])
    func thePasswordIsNeverPrinted(password: String, reply: Int, status: Int32, message: String) async throws {
        let server = try LoopbackServer(always: .json(#"{"echo": "open sesame"}"#, status: reply))
        let result = try await ShowcaseProcess.run(
            ["login", "--user", "ada", "--url", "\(server.url)"], environment: ["SHOWCASE_PASSWORD": password])
        #expect(result.status == status)
        #expect((status == 0 ? result.output : result.errors).contains(message))
        #expect(!(result.output + result.errors).contains("sesam"))
    }

    @Test func aUserWithoutAPasswordIsWrongUsage() async throws {
        let result = try await ShowcaseProcess.run(["login", "--user", "demo"])
        #expect(result.status == 2)
        #expect(result.errors.contains("SHOWCASE_PASSWORD"))
    }
}
