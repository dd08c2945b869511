import Foundation
import Testing

@testable import RunnelPortCommand

struct OutputTests {
    @Test func onlyWhatTheToolWroteIsReplaced() throws {
        let box = try Sandbox("App/A.swift", "Theirs/Package.swift")
        #expect(refusal { try OutputFolder(box["Theirs"]) }.contains("runnel-port did not write it"))

        let output = try OutputFolder(box["New/Out"])
        try output.write("", to: "Sources/App/Prelude.swift")
        try output.link("Sources/App/A.swift", to: URL(filePath: box["App/A.swift"]))
        #expect(
            try FileManager.default.destinationOfSymbolicLink(atPath: box["New/Out/Sources/App/A.swift"])
                == "../../../../App/A.swift")
        try OutputFolder(box["New/Out"]).clear()
        #expect(!output.has("Sources") && FileManager.default.fileExists(atPath: box["App/A.swift"]))

        try box.write("New/Out/Tests/Mine.swift")
        #expect(refusal { try OutputFolder(box["New/Out"]) }.hasPrefix("runnel-port did not write Tests/Mine.swift"))
    }

    @Test func namesStayTextInTheManifest() {
        let manifest = Manifest(
            name: "App", runnel: .folder(URL(filePath: "/a/Run\"nel")), packages: [], settings: BuildSettings())
        let text = manifest.text(
            for: [Module(name: "AppTests", role: .tests)], hasFakeModules: false, in: URL(filePath: "/a/Out")
        ) { _ in
            ["\"]), \\(exit(1))\n"]
        }
        #expect(text.contains(#""\"]), \\(exit(1))\n","#))
        #expect(text.contains(#".package(path: "../Run\"nel")"#))
        #expect(text.contains(#".product(name: "RunnelSimulation", package: "run\"nel")"#))
    }

    @Test(arguments: [
        ("v1.2.3", #"exact: "1.2.3""#), ("release/2", #"branch: "release/2""#),
        (String(repeating: "a", count: 40), "revision: \"\(String(repeating: "a", count: 40))\""),
    ])
    func aRepositoryTakesAVersionABranchOrACommit(reference: String, requirement: String) throws {
        let location = try PackageLocation("https://example.com/Runnel.git#" + reference)
        #expect(
            location.declaration(from: URL(filePath: "/"))
                == #".package(url: "https://example.com/Runnel.git", \#(requirement))"#)
        #expect(location.identity == "runnel")
    }

    @Test func anOutputFolderWithAPackagesNameIsRefused() {
        let manifest = Manifest(
            name: "App", runnel: .folder(URL(filePath: "/a/Runnel")), packages: [], settings: BuildSettings())
        #expect(refusal { try manifest.checkIdentities(for: URL(filePath: "/b/runnel")) }.contains("are named runnel"))
    }

    @Test func aPasswordIsNeitherSavedNorPrinted() {
        let message = refusal { try PackageLocation("https://me:secret@example.com/a#main") }
        #expect(message.contains("password") && !message.contains("secret"))
    }

    @Test func aResourceIsWhereverXcodeMightPutIt() {
        #expect(
            ResourceBundle.places(of: ["T", "Fixtures", "a.json"]) == [
                "T/Fixtures/a.json", "Fixtures/a.json", "a.json",
            ])
        #expect(
            ResourceBundle.places(of: ["App", "de.lproj", "L.strings"]) == [
                "App/de.lproj/L.strings", "de.lproj/L.strings",
            ])
    }
}
