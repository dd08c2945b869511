import Foundation

extension BuildSettings {
    /// Layers Xcode's defaults, then the project's `.xcconfig` and settings, then the target's.
    init(of target: ProjectObject, in project: XcodeProject, notes: inout [String]) throws {
        let configuration = project.configuration
        self.init(configuration: configuration)
        assign([
            "TARGET_NAME": target["name"] ?? "", "PROJECT_NAME": project.name, "PROJECT": project.name,
            "SRCROOT": project.folder.path, "SOURCE_ROOT": project.folder.path, "PROJECT_DIR": project.folder.path,
            "CONFIGURATION": configuration, "PLATFORM_NAME": "iphonesimulator",
            "EFFECTIVE_PLATFORM_NAME": "-iphonesimulator",
            "PRODUCT_NAME": "$(TARGET_NAME)", "EXECUTABLE_NAME": "$(PRODUCT_NAME)",
            "PRODUCT_MODULE_NAME": "$(PRODUCT_NAME:c99extidentifier)", "SWIFT_MODULE_NAME": "$(PRODUCT_MODULE_NAME)",
            "PRODUCT_BUNDLE_PACKAGE_TYPE": ProductType(of: target).packageType,
            "DEVELOPMENT_LANGUAGE": project.root["developmentRegion"] ?? "en",
        ])
        assign(SwiftSettings.xcodeDefaults)
        for owner in [project.root, target] {
            guard let list = owner.object("buildConfigurationList") else { continue }
            let all = list.objects("buildConfigurations")
            let names = [configuration, list["defaultConfigurationName"]]
            guard let chosen = names.lazy.compactMap({ name in all.first { $0["name"] == name } }).first else {
                continue
            }
            let anchor = chosen.object("baseConfigurationReferenceAnchor").flatMap { project.location(of: $0) }
            let file =
                chosen.object("baseConfigurationReference").flatMap { project.location(of: $0) }
                ?? anchor?.following(chosen["baseConfigurationReferenceRelativePath"] ?? "")
            if let file { try include(file, notes: &notes) }
            assign(chosen.dictionary("buildSettings"))
        }
    }

    /// Adds the assignments of an `.xcconfig`. `chain` has the files that include it.
    mutating func include(_ url: URL, from chain: [String] = [], notes: inout [String]) throws {
        guard let file = url.onDisk else {
            // CocoaPods writes its own files only when it installs, and they say nothing of the app's code.
            if !url.lastPathComponent.hasPrefix("Pods-") {
                notes.append("\(url.path) is not on disk, so the build settings in it are not set.")
            }
            return
        }
        let path = file.resolvingSymlinksInPath().path
        guard !chain.contains(path) else { return }
        var pending = ""
        for line in try file.lines() {
            let text = pending + (line.components(separatedBy: "//").first ?? "").trimmed
            pending = text.hasSuffix("\\") ? String(text.dropLast()) + " " : ""
            guard pending.isEmpty else { continue }
            if let (_, optional, name) = line.trimmed.prefixMatch(of: #/#include(\?)?\s*"([^"]+)"/#)?.output {
                let included = file.parent.following(String(name))
                if optional == nil || included.onDisk != nil {
                    try include(included, from: chain + [path], notes: &notes)
                }
            } else if let (_, key, value) = text.wholeMatch(of: #/(\w+\s*(?:\[[^\]]*\]\s*)*)=\s*(.*?)\s*;?/#)?.output {
                assign(String(value), to: String(key))
            } else if !text.isEmpty {
                notes.append("\(file.path) has a line that is neither a setting nor an include, which was passed over.")
            }
        }
    }
}
