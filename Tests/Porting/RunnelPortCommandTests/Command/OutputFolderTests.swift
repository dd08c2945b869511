import Foundation
import Testing

@testable import RunnelPortCommand
@testable import RunnelPortProject

struct OutputFolderTests {
    @Test func anothersFolderIsRefused() throws {
        let box = try Sandbox("Theirs/Package.swift")
        #expect(refusal { try OutputFolder(box["Theirs"].path) }.contains("runnel-port did not write it"))
    }

    @Test func aFileErrorNamesThePathAndTheCause() throws {
        let box = try Sandbox("File", "Folder/Child")
        let (file, folder) = (box["File"].path, box["Folder"].path)
        try Data([0x41, 0xff]).write(to: box["File"])
        let cases: [(() throws -> Any, String)] = [
            ({ try OutputFolder(file + "/a/b") }, "\(file) is not a folder, so the output cannot go in it."),
            ({ try box["File/a"].makeFolder() }, "\(file)/a cannot be written. Not a directory."),
            ({ try box["Folder"].update(to: "text") }, "\(folder) cannot be written. Is a directory."),
            ({ try box["Gone"].stamp() }, "\(box["Gone"].path) cannot be read. No such file or directory."),
            ({ try box["File"].text() }, "\(file) is damaged: it is not text in UTF-8."),
        ]
        for (action, message) in cases { #expect(refusal(of: action) == message) }
    }

    @Test func onlyWhatTheToolWroteIsReplacedOrRemoved() throws {
        let box = try Sandbox()
        try OutputFolder(box["Out"].path).replaceFiles(with: ["old.txt": ""])
        try box.write("Out/junit.xml", "mine")
        try OutputFolder(box["Out"].path).replaceFiles(with: ["new.txt": ""])
        #expect(["old.txt", "new.txt", "junit.xml"].map { box["Out/" + $0].exists } == [false, true, true])
        #expect(
            refusal { try OutputFolder(box["Out"].path).replaceFiles(with: ["junit.xml": ""]) }
                .contains("did not write junit.xml"))
    }
}
