import Foundation
import Testing

/// Runs `showcase` on a pseudo-terminal.
@Suite(.timeLimit(.minutes(10))) struct InteractiveTests {
    @Test(arguments: [nil, SIGTERM, SIGINT])
    func typingShowsTheWeatherAndLeavingRestoresTheTerminal(signal: Int32?) async throws {
        var (ourEnd, itsEnd): (Int32, Int32) = (0, 0)
        try #require(openpty(&ourEnd, &itsEnd, nil, nil, nil) == 0)
        let user = FileHandle(fileDescriptor: ourEnd, closeOnDealloc: true)
        let terminal = FileHandle(fileDescriptor: itsEnd, closeOnDealloc: true)
        func modes() -> tcflag_t {
            var settings = termios()
            tcgetattr(terminal.fileDescriptor, &settings)
            return settings.c_lflag
        }

        let output = AsyncStream<Data> { output in user.readabilityHandler = { output.yield($0.availableData) } }
        defer { user.readabilityHandler = nil }
        var seen = Data()
        func shows(_ text: String) async -> Bool {
            var chunks = output.makeAsyncIterator()
            while seen.range(of: Data(text.utf8)) == nil {
                guard let chunk = await chunks.next() else { return false }
                seen += chunk
            }
            return true
        }

        let original = modes()
        let showcase = ShowcaseProcess([])
        showcase.process.standardInput = terminal
        showcase.process.standardOutput = terminal
        try showcase.process.run()
        #expect(await shows("London, United Kingdom"))
        #expect(modes() != original)

        try user.write(contentsOf: Data("\u{15}\u{1B}[200~zürich\n\u{1B}[201~".utf8))
        #expect(await shows("Zürich, Switzerland"))

        if let signal { kill(showcase.process.processIdentifier, signal) } else { try user.write(contentsOf: [0x03]) }
        #expect(await shows("\u{1B}[?1049l"))
        #expect(await showcase.status() == signal.map { 128 + $0 } ?? 0)
        #expect(modes() == original)
    }
}
