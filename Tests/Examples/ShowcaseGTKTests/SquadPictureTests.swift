#if GTK
import Foundation
import RunnelGTKProbe
import RunnelLoopback
import XCTest

final class SquadPictureTests: ShowcaseTestCase {
    /// A picture's width tells whose it is, and every third player's is missing.
    @MainActor
    func testARecycledRowNeverShowsAnotherRowsPicture() async throws {
        let pictures = try LoopbackServer { request in
            guard let width = Int(request.path.dropFirst()), width % 3 != 0 else { return .html("Gone", status: 404) }
            return LoopbackServer.Reply(body: Data("P6 \(width % 250 + 1) 1 255\n".utf8) + Data(count: 750))
        }
        let players = (1...600).map {
            #"{"name": "P\#($0)", "imageURL": "\#(pictures.url.appendingPathComponent("\($0)"))"}"#
        }
        let squad = try LoopbackServer(always: .json(#"{"players": [\#(players.joined(separator: ","))]}"#))
        let window = try await open("squad", "--source", "\(squad.url)")
        try await window.waitFor("600 players")
        let list = try window.list

        /// Checks each row on screen, and returns whether all have what they will ever have.
        func check() -> Bool {
            let rows = zip(list.texts.filter { $0.hasPrefix("P") }, list.all(gtk_picture_get_type()))
            return rows.map { name, picture in
                let number = Int(name.dropFirst()) ?? 0
                let expected: Int? = number % 3 == 0 ? nil : number % 250 + 1
                let shown: Int? = picture.value(of: "paintable", as: GTKObject?.self)?.value(of: "width", as: Int.self)
                XCTAssertTrue(shown == nil || shown == expected, "\(name) shows a picture \(shown ?? 0) wide")
                return shown == expected
            }
            .allSatisfy { $0 }
        }

        try await list.waitFor("P1")
        try await list.waitFor("the first pictures", check)
        try await Robot.click(list.waitFor("P1"))
        for (key, name) in [("End", "P600"), ("Home", "P1")] {
            try await Robot.press(key)
            try await list.waitFor("the pictures around \(name)") { check() && list.texts.contains(name) }
        }
    }
}
#endif
