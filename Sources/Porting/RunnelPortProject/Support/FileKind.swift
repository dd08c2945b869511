/// What a build does with a file, going by its extension.
enum FileKind {
    case swift
    case c
    /// Objective-C, C++ or assembly.
    case otherCode
    /// A resource that Xcode compiles. A package has these without listing them.
    case compiledResource
    /// A header, a project's own file, or something else that never reaches a bundle.
    case buildInput
    case resource

    init(_ path: String) {
        self =
            switch path.fileExtension.lowercased() {
            case "swift": .swift
            case "c": .c
            case "m", "mm", "cc", "cpp", "cxx", "s": .otherCode
            case "xcassets", "xcstrings", "xcdatamodel", "xcdatamodeld", "xcmappingmodel", "storyboard", "xib",
                "mlmodel", "mlpackage", "metal":
                .compiledResource
            case "h", "hh", "hpp", "pch", "modulemap", "a", "framework", "xcframework", "docc", "playground",
                "entitlements", "xcconfig", "xcodeproj", "xcworkspace", "xctestplan":
                .buildInput
            default: .resource
            }
    }
}

extension BundleContents.Resource {
    /// At the top of the bundle, or in its language's folder, as Xcode copies a file that is in a group.
    init(flattening entry: FolderEntry) {
        let language = entry.path.split(separator: "/").dropLast().last { $0.hasSuffix(".lproj") }
        self.init(source: entry.url, path: language.map { "\($0)/\(entry.name)" } ?? entry.name)
    }
}
