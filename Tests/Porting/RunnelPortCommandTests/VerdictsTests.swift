import Foundation
import Testing

@testable import RunnelPortCommand

struct VerdictsTests {
    /// Each entry is a file that declares a type of its name and uses the types of the others that it lists.
    private struct Survey {
        let names: [String]
        var verdicts: Verdicts

        init(_ files: [(String, [String])], adjust: (inout [FileID: Outline]) -> Void = { _ in }) {
            names = files.map(\.0)
            var outlines = Dictionary(
                uniqueKeysWithValues: files.enumerated().map { id, file in
                    (
                        id,
                        Outline(
                            defines: [file.0], uses: Set(file.1), topLevelNames: [file.0],
                            models: [.init(id: file.0, name: file.0)])
                    )
                })
            adjust(&outlines)
            verdicts = Verdicts(fileCount: files.count)
            verdicts.connect(outlines)
        }

        mutating func fail(_ errors: KeyValuePairs<String, String>) {
            verdicts.judge(errors.map { Diagnostic(file: names.firstIndex(of: $0.key)!, line: 1, message: $0.value) })
        }

        var report: Report {
            let files = names.map { AppFile(url: URL(filePath: "/"), folder: 0, path: [$0 + ".swift"]) }
            let app = App(folders: [.init(role: .sources, moduleName: "App")], files: files)
            return Report(
                app: app, modules: [Module(name: "App", role: .app, files: Array(names.indices))], verdicts: verdicts,
                output: "Out")
        }

        var explanations: [String] { report.viewModels.items.compactMap(\.explanation) }
    }

    @Test func aChainLeadsToTheRootCauseAndNotToAnEcho() {
        var survey = Survey([
            ("SyncViewModel", ["Store"]), ("Store", ["Cloud", "SyncViewModel"]), ("Cloud", []), ("FreeVM", []),
        ])
        survey.fail(["SyncViewModel": "type of expression is ambiguous", "Cloud": "no such module 'CloudKit'"])
        #expect(
            survey.explanations == ["SyncViewModel needs Store.swift, which needs Cloud.swift, which imports CloudKit"])
        #expect(survey.report.viewModels.items[0].causes == ["imports CloudKit"])
        #expect(survey.report.text.hasPrefix("1 of 2 view models and 0 of 0 tests came across, in 1 of 4 Swift files."))
    }

    @Test func ofDoubtfulErrorsTheOneFurthestUpstreamIsTheCause() {
        var survey = Survey([("AVM", ["B"]), ("B", []), ("CVM", ["D"]), ("D", ["CVM"])])
        survey.fail(["AVM": "echo", "B": "cause", "CVM": "one", "D": "other"])
        #expect(
            survey.explanations == [
                "AVM needs B.swift, which does not compile at line 1: cause",
                "CVM is in CVM.swift, which does not compile at line 1: one",
            ])
    }

    @Test(arguments: [
        "referencing instance method 'max()' on 'Sequence' requires that 'Trail' conform to 'Comparable'",
        "binary operator '<' cannot be applied to two 'Trail' operands", "value of type 'Trail?' has no member 'span'",
        "cannot find 'Map' in scope",
    ])
    func aLaterErrorIsBlamedOnTheFileThatWasLeftOut(message: String) {
        var survey = Survey([("AVM", []), ("Map", [])]) {
            $0[1]?.extensionConformances = ["Trail": ["Comparable"]]
            $0[1]?.extensionMembers = ["Trail": ["span"]]
        }
        survey.fail(["Map": "no such module 'MapKit'"])
        survey.fail(["AVM": message])
        #expect(survey.explanations == ["AVM needs Map.swift, which imports MapKit"])
    }

    @Test func causesAndFilesAreRankedByWhatTheyAloneWouldFree() {
        var survey = Survey([
            ("AVM", ["Cloud"]), ("BVM", ["Hub"]), ("CVM", ["Hub"]), ("DVM", ["Map", "Keys"]), ("Hub", ["Map", "Keys"]),
            ("Cloud", []), ("Map", []), ("Keys", []), ("Screen", []),
        ])
        survey.fail([
            "Cloud": "no such module 'CloudKit'", "Map": "no such module 'MapKit'", "Keys": "no such module 'Security'",
            "Screen": "cannot find type 'View' in scope",
        ])
        #expect(
            survey.report.causes == [
                .init(cause: "imports CloudKit", frees: 1, blocks: 1, files: ["Cloud.swift"]),
                .init(cause: "imports MapKit", frees: 0, blocks: 3, files: ["Map.swift"]),
                .init(cause: "imports Security", frees: 0, blocks: 3, files: ["Keys.swift"]),
            ])
        #expect(
            survey.report.filesToFake == [.init(file: "Hub.swift", frees: 2), .init(file: "Cloud.swift", frees: 1)])
    }

    @Test func aLongChainIsShortenedInWordsAndWholeInTheJSON() {
        var survey = Survey([("AVM", ["1"])] + (1...100).map { ("\($0)", ["\($0 + 1)"]) })
        survey.fail(["100": "no such module 'X'"])
        #expect(
            survey.explanations[0].contains("3.swift, which through 93 more files needs 97.swift, which needs 98.swift")
        )
        #expect(survey.report.viewModels.items[0].chain.count == 101)
    }

    @Test func namesCannotDriveATerminal() {
        var survey = Survey([("A\u{1B}[2J\nVM", [])])
        survey.fail(["A\u{1B}[2J\nVM": "no such module 'X'"])
        #expect(survey.report.text.contains(#"A\u{1B}[2J\nVM is in"#))
    }
}
