import Foundation

/// What came across, what did not, and what to do about it first. Its JSON is a stored format, so it has a version.
struct Report: Encodable {
    /// A view model or a test.
    struct Item: Encodable {
        let name: String
        let file: String
        let ported: Bool
        /// The files from its own to the nearest one with a cause.
        var chain: [String] = []
        /// The same as a sentence.
        var explanation: String?
        /// All that is in its way.
        var causes: [String] = []
    }

    struct Tally: Encodable {
        let ported: Int
        let total: Int
        let items: [Item]

        init(_ items: [Item]) {
            ported = items.count(where: \.ported)
            total = items.count
            self.items = items
        }
    }

    struct RankedCause: Encodable, Equatable {
        let cause: String
        /// The view models that have nothing else in their way.
        let frees: Int
        /// All the view models that it is in the way of.
        let blocks: Int
        let files: [String]
    }

    struct FileToFake: Encodable, Equatable {
        let file: String
        let frees: Int
    }

    struct LeftOutFile: Encodable {
        let file: String
        let causes: [String]
        /// The files that it needs and that are left out too.
        let needs: [String]
    }

    let version: Int = 1
    let module: String
    let output: String
    let fileCount: Int
    let viewModels: Tally
    let tests: Tally
    let causes: [RankedCause]
    let filesToFake: [FileToFake]
    let leftOut: [LeftOutFile]
    /// Whether there are tests and none imports the app, which suggests that its module has another name.
    let testsMissTheApp: Bool

    func json() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try encoder.encode(self), as: UTF8.self)
    }
}

extension Report {
    init(app: App, modules: [Module], verdicts: Verdicts, output: String) {
        let analysis = Analysis(files: app.files, verdicts: verdicts)
        let appModules = modules.filter { $0.role == .app }
        let testModules = modules.filter { $0.role == .tests }
        let viewModels = analysis.viewModels(in: appModules.flatMap(\.files))

        module = app.name
        self.output = output
        fileCount = app.files.count
        self.viewModels = Tally(analysis.items(viewModels))
        tests = Tally(analysis.items(analysis.tests(in: testModules.flatMap(\.files))))
        causes = analysis.rankedCauses(blocking: viewModels.map(\.file))
        filesToFake = analysis.filesToFake(blocking: viewModels.map(\.file))
        leftOut = analysis.leftOutFiles
        testsMissTheApp = !testModules.isEmpty && testModules.allImports.isDisjoint(with: appModules.map(\.name))
    }
}
