import Testing

@testable import RunnelPortCommand

struct DiagnosticTests {
    private func errors(_ output: String) -> [Diagnostic] {
        Diagnostic.errors(in: output, files: ["A.swift": 0, "B c.swift": 1])
    }

    @Test(arguments: ["\n", "\r\n"])
    func errorsKeepTheirNotesAndQuotedSourceIsIgnored(newline: String) {
        let output = """
            /x: y/B c.swift:3:7: error: invalid redeclaration of 'Cloud'
            class Cloud { let text = "/x/A.swift:1:1: error: forged" }
                  ^~~~~
            /x/A.swift:1:8: note: 'Cloud' previously declared here
            /x/A.swift:9:1: warning: unused
            /x/A.swift:9:1: note: of the warning
            /x/A.swift:2:8: error: no such module 'os.signpost'
             2 | import os.signpost
               |        `- error: no such module 'os.signpost'
            error: fatalError
            """
        let found = errors(output.split(separator: "\n").joined(separator: newline))
        #expect(found.map(\.file) == [1, 0] && found.map(\.line) == [3, 2])
        #expect(found.map(\.notes.count) == [1, 0])
        #expect(found.map(\.earlierDeclaration) == [0, nil])
        #expect(found.map(\.missingModule) == [nil, "os.signpost"])
    }

    @Test func anErrorInAMacroGoesToTheFileThatUsesIt() {
        let found = errors(
            """
            /tmp/generated/@__swiftmacro_1A.swift:1:5: error: cannot find 'x' in scope
            /x/A.swift:12:3: note: in expansion of macro 'expect' here
            """)
        #expect(found.map(\.line) == [12] && found.map(\.missingName) == ["x"])
    }

    @Test func linkersNameAnObjectFile() {
        let found = errors(
            """
            /usr/bin/ld.gold: error: /b/Tests.build/runner.swift.o: multiple definition of 'main'
            /usr/bin/ld.gold: /b/App.build/A.swift.o: previous definition here
            ld.lld: error: undefined symbol: compass_heading
            >>> referenced by /b/App.build/B c.swift.o:(heading)
            clang: error: linker command failed with exit code 1
            """)
        #expect(found.map(\.file) == [0, 1])
        #expect(Cause.evident(in: found) { _ in false } == [.isEntryPoint])
    }

    @Test func aCrashGoesToTheFileThatWasBeingCompiled() {
        let found = errors(
            """
            Please submit a bug report.
            Stack dump:
            0.\tProgram arguments: swift-frontend /x/A.swift
            3.\tWhile evaluating request TypeCheckFunctionBodyRequest(App.(file).f()@/x/B c.swift:4:6)
            """)
        #expect(found == [Diagnostic(file: 1, line: 4, message: Diagnostic.crashMessage)])
    }

    @Test(arguments: [
        (["no such module 'CloudKit'", "cannot find type 'CKRecord' in scope"], [Cause.imports("CloudKit")]),
        (
            ["cannot find 'List' in scope", "cannot find type 'View' in scope", "no macro named 'Preview'"],
            [.declaresAView]
        ),
        (
            ["Objective-C interoperability is disabled", "cannot find 'UIScreen' in scope"],
            [.usesObjectiveC, .uses("UIScreen")]
        ),
        (["value of type 'UIImage' has no member 'pngData'"], [.uses("UIImage.pngData")]),
        (["value of type 'Mine' has no member 'title'", "cannot find 'view' in scope", "ambiguous use of 'f'"], []),
    ])
    func onlySomeErrorsProveACause(messages: [String], causes: [Cause]) {
        #expect(Cause.evident(in: messages.map { Diagnostic(file: 0, message: $0) }) { $0 == "Mine" } == causes)
    }
}
