import Foundation

/// Lays a module's resources out as Xcode would in its bundle.
struct ResourceBundle {
    let module: Module

    func write(in output: OutputFolder) throws {
        // In a flat bundle, a group that is named Resources would be taken for the bundle's own.
        let folder = "Resources/\(module.target)/Contents/Resources/"
        try output.write(plist(info), to: "Resources/\(module.target)/Contents/Info.plist")
        for file in module.resources {
            if let (path, strings) = Self.table(ofCatalog: file), !output.has(folder + path) {
                try output.write(plist(strings), to: folder + path)
            }
            for path in Self.places(of: file.path).map({ folder + $0 }) where !output.has(path) {
                // This fails where a file already has a folder's name, and then too the first one wins.
                try? output.link(path, to: file.url)
            }
        }
    }

    /// Xcode flattens groups and keeps folder references, and a folder does not say which it is. So a file goes in every
    /// place where it might be looked for, except that it stays in its language's folder.
    static func places(of path: [String]) -> [String] {
        let last = path.firstIndex { $0.hasSuffix(".lproj") || $0.hasSuffix(".bundle") } ?? path.count - 1
        return (0...last).map { path[$0...].joined(separator: "/") }
    }

    /// The module's Info.plist, less the entries that Xcode would fill in from build settings.
    private var info: [String: Any] {
        let own = module.resources.first { $0.name == "Info.plist" }
            .flatMap {
                try? PropertyListSerialization.propertyList(from: Data(contentsOf: $0.url), format: nil)
                    as? [String: Any]
            }
        let usual: [String: Any] = [
            "CFBundleIdentifier": "com.example." + module.name, "CFBundleName": module.name,
            "CFBundleShortVersionString": "1.0", "CFBundleVersion": "1", "CFBundleDevelopmentRegion": "en",
        ]
        return usual.merging((own ?? [:]).filter { ($0.value as? String)?.contains("$(") != true }) { $1 }
    }

    /// The plain strings that a string catalog has in its source language, and where they go.
    private static func table(ofCatalog file: AppFile) -> (String, [String: String])? {
        struct Catalog: Decodable {
            struct Entry: Decodable { let localizations: [String: Localization]? }
            struct Localization: Decodable { let stringUnit: Unit? }
            struct Unit: Decodable { let value: String }
            let sourceLanguage: String
            let strings: [String: Entry]
        }
        guard file.name.hasSuffix(".xcstrings"),
            let catalog = try? JSONDecoder().decode(Catalog.self, from: Data(contentsOf: file.url))
        else { return nil }
        let language = catalog.sourceLanguage.filter { $0.isLetter || $0.isNumber || $0 == "-" }
        return (
            "\(language).lproj/\(file.name.dropLast(".xcstrings".count)).strings",
            catalog.strings.compactMapValues { $0.localizations?[catalog.sourceLanguage]?.stringUnit?.value }
        )
    }

    private func plist(_ entries: [String: Any]) throws -> Data {
        try PropertyListSerialization.data(fromPropertyList: entries, format: .xml, options: 0)
    }
}
