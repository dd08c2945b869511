import Foundation
import Testing

@testable import RunnelPortCommand

struct AppTests {
    @Test(arguments: [
        ("Trail Log", "Trail_Log"), ("my-app.iOS", "my_app_iOS"), ("2048", "_048"), ("Cafe\u{301}", "Café"),
    ])
    func modulesAreNamedAsInXcode(folder: String, name: String) {
        #expect(Module.name(forFolder: folder) == name)
    }

    @Test func eachFileIsFoundOnceAndInItsInnermostFolder() throws {
        let box = try Sandbox(
            "App/A.swift", "App/Tests/T.swift", "App/.hidden/H.swift", "App/Old/O.swift", "App/X.m", "App/a.json",
            "App/Assets.xcassets/Contents.json", "Shared/S.swift")
        for (link, target) in [
            ("App/0.swift", "A.swift"), ("App/Loop", "."), ("App/Gone.swift", "no"), ("App/Shared", "../Shared"),
        ] {
            try FileManager.default.createSymbolicLink(atPath: box[link], withDestinationPath: target)
        }
        let app = try box.app("--sources", "App/", "--tests", "App/Tests", "--exclude", "App/Old")
        #expect(app.paths == ["App/A.swift", "App/Shared/S.swift", "Tests/T.swift"])
        #expect(app.resources.map(\.name) == ["a.json"])
    }

    @Test func linkNamesAreUniqueAndTame() throws {
        let box = try Sandbox("App/A/Row.swift", "App/B/Row.swift", "App/RunnelPrelude.swift", "App/a: \"b\"\n.swift")
        let names = try box.app("--sources", "App").files.map(\.linkName)
        #expect(names == ["Row.swift", "Row-1.swift", "RunnelPrelude-2.swift", "a_ _b__n.swift"])
    }

    @Test func badInputIsRefusedByName() throws {
        let box = try Sandbox("App/A.swift", "Empty/a.json")
        #expect(refusal { try box.app("--sources", "Nowhere") }.hasSuffix("Nowhere does not exist."))
        #expect(refusal { try box.app("--sources", "App/A.swift") }.hasSuffix("A.swift is not a folder."))
        #expect(
            refusal { try box.app("--sources", "App", "--tests", "Empty") }.hasPrefix("There are no Swift files in"))
        #expect(refusal { try Options(["--sources", "--output", "x"]) } == "--sources needs a value. See --help.")
        #expect(refusal { try Options(["--sources=a"]) } == "--output is missing. See --help.")
        #expect(refusal { try Options(["--module", "A b"]) }.hasPrefix("--module takes a Swift identifier"))
        #expect(refusal { try Options(["--source"]) }.hasPrefix("There is no option --source."))
    }

    @Test func filesGoToModulesByFolderAndImports() throws {
        let box = try Sandbox(
            "App/A.swift", "App/ATests.swift", "Core/C.swift", "Shared/S.swift", "Specs/T.swift", "Fakes/C.swift",
            "Fakes/Modules/Maps/M.swift", "Fakes/Modules/UIKit/Other.swift")
        let app = try box.app(
            "--sources", "App", "--sources", "Core", "--sources", "Shared", "--tests", "Specs", "--fakes", "Fakes")
        let modules = ModulePlan(app, imports: [0: ["Core", "Maps.Pins"], 1: ["XCTest"]]).modules
        #expect(modules.map(\.folder) == ["Sources/FakeMaps", "Sources/Core", "Sources/App", "Tests/Specs"])
        #expect(modules.map(\.dependencies) == [[], ["FakeMaps"], ["FakeMaps", "Core"], ["FakeMaps", "Core", "App"]])
        #expect(
            modules.map { $0.files.map { app.paths[$0] } } == [
                ["Fakes/Modules/Maps/M.swift"], ["Core/C.swift", "Fakes/C.swift"],
                ["App/A.swift", "Shared/S.swift", "Fakes/Modules/UIKit/Other.swift"],
                ["App/ATests.swift", "Specs/T.swift"],
            ])
    }
}
