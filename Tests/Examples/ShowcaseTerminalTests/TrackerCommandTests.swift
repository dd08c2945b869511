#if os(Linux)
import Foundation
import RunnelLoopback
import RunnelSimulation
import ShowcaseOptions
import ShowcaseTracker
import Testing

@testable import ShowcaseTerminal

@Suite(.timeLimit(.minutes(10))) final class TrackerCommandTests {
    let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
    var state: String { folder.path + "/place.json" }

    init() throws { try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }
    deinit { try? FileManager.default.removeItem(at: folder) }

    @Test func itReopensWhereItWasLeftUnlessALinkIsGiven() async throws {
        let first = try await ShowcaseProcess.run([
            "tracker", "--open", "tracker://projects/1/issues/7", "--state", state,
        ])
        #expect(first.output.hasPrefix("#7  Sample data, all made up\n\nCrash in help"))
        #expect(first.status == 0 && first.errors == "")
        #expect(try await ShowcaseProcess.run(["tracker", "--state", state]).output == first.output)

        let linked = try await ShowcaseProcess.run(["tracker", "--state", state, "--open", "tracker://projects/2"])
        #expect(linked.output.contains("Tide tables") && linked.output.hasSuffix("8 issues\n"))
    }

    @Test func aBadLinkIsNamedAndTheAppStillShows() async throws {
        let result = try await ShowcaseProcess.run(["tracker", "--open", "tracker://projects/one"])
        #expect(result.errors == "showcase: The link tracker://projects/one leads to no screen.\n")
        #expect(result.status == 1 && result.output.contains("Harbour app"))
    }

    @Test func aDamagedStateFileIsNamedAndKept() async throws {
        for kept in ["place.json.old", "place.json.old2"] {
            try Data("{\"tabs".utf8).write(to: URL(fileURLWithPath: state))
            let result = try await ShowcaseProcess.run(["tracker", "--state", state])
            #expect(result.errors.contains("\(state). The saved navigation is damaged") && result.errors.contains(kept))
            #expect(result.status == 0 && result.output.contains("Harbour app"))
            #expect(try String(contentsOf: folder.appendingPathComponent(kept), encoding: .utf8) == "{\"tabs")
        }
        #expect(try await ShowcaseProcess.run(["tracker", "--state", state]).errors == "")
    }

    @Test func aStateFileThatCannotBeOneIsNamed() async throws {
        #expect(
            try await ShowcaseProcess.run(["tracker", "--state", folder.path]).errors.contains("not an ordinary file"))
        #expect(try await ShowcaseProcess.run(["tracker", "--state", state + "/x"]).errors.contains("Cannot save"))
    }

    @Test func byDefaultAnOfflineEditSurvivesControlC() async throws {
        let home = ["XDG_DATA_HOME": folder.path]
        let link = ["--open", "tracker://projects/1/issues/7"]
        var (ourEnd, itsEnd): (Int32, Int32) = (0, 0)
        try #require(openpty(&ourEnd, &itsEnd, nil, nil, nil) == 0)
        let user = FileHandle(fileDescriptor: ourEnd, closeOnDealloc: true)
        let terminal = FileHandle(fileDescriptor: itsEnd, closeOnDealloc: true)
        let output = AsyncStream<Data> { output in user.readabilityHandler = { output.yield($0.availableData) } }
        defer { user.readabilityHandler = nil }
        let showcase = ShowcaseProcess(["tracker", "--interactive"] + link, environment: home)
        (showcase.process.standardInput, showcase.process.standardOutput) = (terminal, terminal)
        try showcase.process.run()
        var chunks = output.makeAsyncIterator()
        for (keys, text) in [("", "Crash in help"), ("\u{0F}\u{05}!\r", "1 change to send.")] {
            try user.write(contentsOf: Data(keys.utf8))
            var seen = Data()
            while seen.range(of: Data(text.utf8)) == nil, let chunk = await chunks.next() { seen += chunk }
        }
        try user.write(contentsOf: [0x03])
        #expect(await showcase.status() == 0)
        withExtendedLifetime(terminal) {}

        let offline = try await ShowcaseProcess.run(["tracker", "--offline"] + link, environment: home)
        #expect(offline.output.contains("Crash in help!\n[Waiting] Open"))
    }

    @Test func itPrintsOfflineWhatItKeptInTheDataFile() async throws {
        let words = ["tracker", "--data", folder.path + "/data", "--open", "tracker://projects/2"]
        let unsaved = try await ShowcaseProcess.run(words + ["--offline"])
        #expect(unsaved.status == 1 && unsaved.errors == "showcase: Offline, and this screen has not been saved.\n")
        #expect(try await ShowcaseProcess.run(words).status == 0)
        let saved = try await ShowcaseProcess.run(words + ["--offline"])
        #expect(saved.status == 0 && saved.output.contains("Tide tables") && saved.output.hasSuffix("8 issues\n"))
    }

    @Test func theDataFolderIsUsedUnlessTheScreenIsOnlyPrintedOrItIsDeclined() async throws {
        let home = ["XDG_DATA_HOME": folder.path]
        for words in [["tracker"], ["tracker", "--offline", "--data", "none"]] {
            _ = try await ShowcaseProcess.run(words, environment: home)
            #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == [])
        }
        #expect(try Invocation([], environment: home, alwaysInteractive: true).tracker.dataFolder != nil)
        #expect(try Invocation([], environment: [:], alwaysInteractive: true).tracker.dataFolder == nil)
    }

    @Test func aDataFileThatCannotBeOneIsNamed() async throws {
        let result = try await ShowcaseProcess.run(["tracker", "--data", folder.path])
        #expect(result.status == 0 && result.errors.contains(folder.path) && result.output.contains("Harbour app"))
    }

    @Test func aServersTitlesStayText() async throws {
        let server = try LoopbackServer(
            always: .json(#"{"token": "s3cret", "id": 7, "title": "Le\u001b[2Jak", "isOpen": true}"#))
        let result = try await ShowcaseProcess.run(
            ["tracker", "--base-url", "\(server.url)", "--open", "tracker://projects/1/issues/7"])
        #expect(result.status == 0 && result.output.contains("Le�[2Jak") && !result.output.contains("s3cret"))
        withExtendedLifetime(server) {}
    }
}

@MainActor
@Suite(.simulatedStrictly) struct TrackerTabTests {
    @Test func keysDriveTheListTheDetailTheSheetAndItsAlert() async {
        let screen = Tab.tracker(TrackerLaunch()).screen
        var frame = screen.lines(width: 80, height: 24)
        // As in the terminal, a frame is drawn only when the screen has said that it changes.
        screen.willChange.receive(on: DispatchQueue.main)
            .sink { [weak screen] in frame = screen?.lines(width: 80, height: 24) ?? [] }.store(in: screen.bag)
        func press(_ keys: Key..., toSee text: String) async {
            keys.forEach(screen.press)
            await Simulation.current?.advance(by: .seconds(1))
            #expect(frame.contains { $0.plain.contains(text) }, "\(frame.map(\.plain))")
        }

        await press(toSee: "Harbour app")
        await press(.enter, toSee: "20 issues so far")
        await press(.control("t"), .down, .control("t"), toSee: "Delete 2")
        await press(.control("x"), toSee: "Deleted. Undo")
        await press(.control("b"), .text("crash in h"), toSee: "1 issue")
        await press(.enter, .control("e"), .text("!"), .escape, toSee: "Discard your changes?")
        await press(.escape, toSee: "Edit #7")
        await press(.enter, toSee: "Crash in help!")
        await press(.control("f"), .control("f"), .control("e"), .text("?"), .enter, toSee: "Your edit failed.")
        await press(.escape, toSee: "[Not saved] Crash in help!?")
        await press(.control("g"), toSee: "Open    Crash in help!")
        await press(.enter, .control("e"), .text("#"), .enter, toSee: "[Not saved] Open")
        await press(.control("f"), .control("o"), .control("s"), toSee: "[Waiting] Open")
        await press(toSee: "1 change to send, lost if you quit.")
        await press(.control("o"), .escape, toSee: "Open    Crash in help!#")
    }
}
#endif
