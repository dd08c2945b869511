import Foundation
import Testing

@testable import RunnelPortProject

final class BundleWriterTests {
    private let root: URL = URL.temporaryDirectory.appending(path: UUID().uuidString)
    private var bundle: URL { root.appending(path: "Bundles/App") }

    deinit { try? FileManager.default.removeItem(at: root) }

    @discardableResult
    private func file(_ path: String, _ text: String = "{}") throws -> URL {
        let file = root.appending(path: path)
        try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: file)
        return file
    }

    private func contents(_ places: KeyValuePairs<String, String>) -> BundleContents {
        BundleContents(resources: places.map { .init(source: root.appending(path: $1), path: $0) })
    }

    private func names(in folder: URL) throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted()
    }

    @Test func aFolderNamedResourcesHidesNothing() throws {
        let box = try Sandbox("a.json", "b.json")
        let resources = [
            BundleContents.Resource(box["a.json"], at: "Resources/a.json"), .init(box["b.json"], at: "b.json"),
        ]
        try BundleWriter.write(BundleContents(resources: resources), module: "App", to: box["App"])
        let bundle = try #require(Bundle(url: box["App"]))
        #expect(bundle.bundleIdentifier == "com.example.App")
        #expect(bundle.url(forResource: "a", withExtension: "json", subdirectory: "Resources") != nil)
        #expect(bundle.url(forResource: "b", withExtension: "json") != nil)
    }

    @Test func whatXcodeCompilesIsFoundByItsCompiledName() throws {
        let box = try Sandbox("A.xcdatamodeld/x", "B.xcdatamodel/x", "C.xcmappingmodel/x", "D.mlmodel", "E.metal")
        let resources = try box.url.names().filter { FileKind($0) == .compiledResource }.map {
            BundleContents.Resource(box[$0], at: $0)
        }
        try BundleWriter.write(BundleContents(resources: resources), module: "App", to: box["App"])
        #expect(try box["App"].names() == ["A.momd", "B.mom", "C.cdm", "D.mlmodelc", "Info.plist", "default.metallib"])
    }

    @Test func theFirstResourceKeepsItsPlaceAndNothingGoesThroughALink() throws {
        try file("Fixtures/a.json", "first")
        try file("b.json", "second")
        let places = contents([
            "Data": "Fixtures", "Data/a.json": "b.json", "Data/New/b.json": "b.json", "Data": "b.json",
        ])
        try BundleWriter.write(places, module: "App", to: bundle)
        #expect(try String(contentsOf: bundle.appending(path: "Data/a.json"), encoding: .utf8) == "first")
        #expect(try names(in: root.appending(path: "Fixtures")) == ["a.json"])

        try BundleWriter.write(contents(["b.json": "b.json"]), module: "App", to: bundle)
        #expect(try names(in: bundle) == ["Info.plist", "b.json"])
        #expect(try names(in: root.appending(path: "Fixtures")) == ["a.json"])
    }

    @Test func aPlaceOutsideTheBundleIsRefused() throws {
        try file("a.json")
        #expect(throws: Refusal("The resource ../a.json is outside its bundle.")) {
            try BundleWriter.write(contents(["../a.json": "a.json"]), module: "App", to: bundle)
        }
    }

    @Test(arguments: [("A.xcstrings", "a string catalog"), ("A.stringsdict", "a table of strings")])
    func aDamagedTableIsNamed(name: String, kind: String) throws {
        let damaged = try file(name, "<<<")
        #expect(throws: Refusal("\(damaged.path) is not \(kind).")) {
            try BundleWriter.write(contents([name: name]), module: "App", to: bundle)
        }
    }

    @Test func onlyAPackageTargetWithResourcesHasAModuleBundle() {
        func hasAccessor(_ isPackageTarget: Bool, _ contents: BundleContents) -> Bool {
            BundleWriter.prelude(module: "Kit", isPackageTarget: isPackageTarget, contents: contents)
                .contains(#"static let module = RunnelFoundation.bundle(ofModule: "Kit")"#)
        }
        #expect(hasAccessor(true, contents(["a": "a"])))
        #expect(!hasAccessor(true, contents([:])) && !hasAccessor(false, contents(["a": "a"])))
    }

    @Test func assetsGetXcodesSymbols() throws {
        for set in ["BrandColor.colorset", "Plain/URLIcon.imageset", "tab bar/2-up.imageset", "dark_blue.colorset"] {
            try file("A.xcassets/\(set)/Contents.json")
        }
        try file("A.xcassets/tab bar/Contents.json", #"{"properties": {"provides-namespace": true}}"#)
        let text = BundleWriter.prelude(module: "App", isPackageTarget: false, contents: contents(["A": "A.xcassets"]))
        #expect(text.matches(of: #/`(\w+)`/#).map(\.1) == ["brand", "darkBlue", "TabBar", "_2Up", "urlIcon"])
        #expect(text.contains(#"name: "tab bar/2-up""#))
    }
}
