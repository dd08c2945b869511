import Foundation
import RunnelLoopback
import ShowcaseSupport
import Testing

@testable import ShowcaseSquad

@Suite(.timeLimit(.minutes(10)))
struct SquadSourceTests {
    static let json = #"{"players": [{"name": "Zoë"}]}"#

    @Test func textNamesAnAddressOrAFile() {
        #expect(SquadSource("HTTP://example.com/a.json") == .web(URL(string: "HTTP://example.com/a.json")!))
        #expect(SquadSource("file:///my%20team.json") == .file(path: "/my team.json"))
        #expect(SquadSource("my team.json") == .file(path: "my team.json"))
        #expect(SquadSource("ftp://example.com/a.json") == nil)
        #expect(SquadSource("") == nil)
    }

    @Test func aTitleHoldsNoKey() {
        #expect(SquadSource("https://me:secret@example.com/a.json?key=secret")?.title == "example.com/a.json")
    }

    @Test func aUTF16ReplyIsRead() async throws {
        let server = try LoopbackServer(always: .init(body: Self.json.data(using: .utf16)!))
        #expect(
            try await SquadSource.web(server.url).load(timeout: LoopbackServer.patience).players.map(\.name) == ["Zoë"])
    }

    @Test func aMissingPageIsNotMistakenForABrokenFile() async throws {
        let server = try LoopbackServer(always: .json("{}", status: 404))
        await #expect(throws: Problem(status: 404)) {
            try await SquadSource.web(server.url).load(timeout: LoopbackServer.patience)
        }
    }

    @Test func aFilePastTheLimitIsRefused() async throws {
        let file = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID()).json")
        try Data(Self.json.utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        #expect(try await SquadSource.file(path: file.path).load().players.count == 1)

        try FileHandle(forWritingTo: file).truncate(atOffset: UInt64(SquadSource.sizeLimit + 1))
        let error = await #expect(throws: Problem.self) { try await SquadSource.file(path: file.path).load() }
        #expect(error?.message == "“\(file.path)” is larger than the limit of 128 MB.")
    }

    @Test func theSampleFillsEveryFilterAndBringsItsOwnPictures() async throws {
        let squad = try await SquadSource.sample.load()
        let counts = SquadFilter.allCases.map { squad.players(matching: SquadQuery(filter: $0)).count }
        #expect(counts == [24, 3, 8, 8, 5, 10])
        for player in squad.players {
            #expect(player.imageURL?.scheme == "data")
            #expect(await player.picture()?.prefix(2) == Data("BM".utf8))
        }
    }

    @Test func aPictureComesFromTheWebButNeverFromALocalFile() async throws {
        let server = try LoopbackServer(always: .init(body: Data([1, 2, 3])))
        let json = #"[{"name": "A", "imageURL": "\#(server.url)"}, {"name": "B", "imageURL": "file://\#(#filePath)"}]"#
        let players = Squad(json: json).players
        #expect(await players[0].picture(using: HTTPClient(timeout: LoopbackServer.patience)) == Data([1, 2, 3]))
        #expect(await players[1].picture() == nil)
    }
}
