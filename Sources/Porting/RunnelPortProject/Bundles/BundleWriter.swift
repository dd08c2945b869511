import Foundation

/// Lays a module's resources out as Xcode would in an iOS bundle, so that Foundation's own calls find them.
package struct BundleWriter {
    private let folder: URL
    /// The places that have a file or a link. Nothing may go in or under one.
    private var taken: Set<[Substring]> = []
    private var madeFolders: Set<[Substring]> = [[]]

    /// Replaces `folder` with a bundle of the resources.
    package static func write(_ contents: BundleContents, module: String, to folder: URL) throws {
        if folder.exists || folder.isLink { try FileManager.default.removeItem(at: folder) }
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        let info = try info(of: contents, module: module)
        var writer = BundleWriter(folder: folder)
        try writer.add(info, at: "Info.plist")
        for resource in contents.resources { try writer.add(resource, info: info) }
        // If a bundle has a folder of this name, Foundation looks nowhere else.
        guard writer.madeFolders.contains(["Resources"]) else { return }
        for name in try folder.names() { try writer.link("Resources/" + name, to: folder.appending(component: name)) }
    }

    /// Where a program must be for `folder` to be its `Bundle.main`. A copy or a hard link will do, but not a symbolic link.
    package static func executable(named name: String, inBundleAt folder: URL) -> URL { folder.appending(path: name) }

    private static func info(of contents: BundleContents, module: String) throws -> [String: Any] {
        let usual: [String: Any] = [
            "CFBundleIdentifier": "com.example." + module, "CFBundleName": module, "CFBundleExecutable": module,
            "CFBundleShortVersionString": "1.0", "CFBundleVersion": "1", "CFBundleDevelopmentRegion": "en",
        ]
        let own = try contents.info.map { try PropertyListSerialization.propertyList(from: $0, format: nil) }
        return usual.merging(own as? [String: Any] ?? [:]) { $1 }
    }

    private mutating func add(_ resource: BundleContents.Resource, info: [String: Any]) throws {
        let (source, path) = (resource.source, resource.path)
        switch source.pathExtension {
        case "lproj":
            for name in try FileManager.default.contentsOfDirectory(atPath: source.path).sorted() {
                try add(.init(source: source.appending(path: name), path: path + "/" + name), info: info)
            }
        case "xcassets":
            for asset in AssetCatalog(at: source).assets { try link("Assets.car/" + asset.path, to: asset.folder) }
        case "xcstrings":
            let name = source.deletingPathExtension().lastPathComponent
            for (language, table) in try StringCatalog(at: source).tables {
                try add(table: table, at: "\(language).lproj/\(name).strings", info: info)
            }
        case "stringsdict":
            try add(PluralFormat.table(ofStringsdict: Self.dictionary(at: source)), at: path)
        case "strings" where source.lastPathComponent == "InfoPlist.strings":
            try add(table: Self.dictionary(at: source), at: path, info: info)
        // These stay XML, under the names that they have once Xcode has compiled them.
        case "storyboard": try copy(source, to: path + "c")
        case "xib": try copy(source, to: path.dropLast(3) + "nib")
        // Nothing on Linux reads these. They exist so that a test finds them, and then stops at the missing framework.
        case "xcdatamodeld": try copy(source, to: path.withoutExtension + ".momd")
        case "xcdatamodel": try copy(source, to: path.withoutExtension + ".mom")
        case "xcmappingmodel": try copy(source, to: path.withoutExtension + ".cdm")
        case "mlmodel", "mlpackage": try copy(source, to: path.withoutExtension + ".mlmodelc")
        case "metal": try copy(source, to: "default.metallib")
        default: try copy(source, to: path)
        }
    }

    /// Copies the resource. With a link, a test that edits a fixture in its bundle would edit the app's own file.
    private mutating func copy(_ source: URL, to path: String) throws {
        guard source.exists, let file = try claim(path) else { return }
        try FileManager.default.copyItem(at: source.resolvingSymlinksInPath(), to: file)
    }

    /// Writes a strings table. An InfoPlist.strings also gets every key of `info`, because on Linux
    /// `object(forInfoDictionaryKey:)` looks nowhere else if that table exists.
    private mutating func add(table: [String: Any], at path: String, info: [String: Any]) throws {
        try add(path.hasSuffix("InfoPlist.strings") ? info.merging(table) { $1 } : table, at: path)
    }

    private mutating func add(_ entries: [String: Any], at path: String) throws {
        guard let file = try claim(path) else { return }
        try PropertyListSerialization.data(fromPropertyList: entries, format: .binary, options: 0).write(to: file)
    }

    private mutating func link(_ path: String, to source: URL) throws {
        guard let file = try claim(path) else { return }
        try FileManager.default.createSymbolicLink(atPath: file.path, withDestinationPath: source.path)
    }

    /// Makes the folders above `path`. Returns nil if an earlier resource is in the way.
    private mutating func claim(_ path: String) throws -> URL? {
        let place = path.split(separator: "/").filter { $0 != "." }
        guard !place.contains("..") else { throw Refusal("The resource \(path.printable) is outside its bundle.") }
        let above = place.indices.map { Array(place[..<$0]) }
        guard !madeFolders.contains(place), taken.isDisjoint(with: above), taken.insert(place).inserted else {
            return nil
        }
        for parent in above where madeFolders.insert(parent).inserted {
            try FileManager.default.createDirectory(
                at: folder.appending(path: parent.joined(separator: "/")), withIntermediateDirectories: false)
        }
        return folder.appending(path: place.joined(separator: "/"))
    }

    private static func dictionary(at file: URL) throws -> [String: Any] {
        let data = try Data(contentsOf: file)
        if data.isEmpty { return [:] }
        guard let entries = try? PropertyListSerialization.propertyList(from: data, format: nil) as? [String: Any]
        else { throw Refusal("\(file.path.printable) is not a table of strings.") }
        return entries
    }
}
