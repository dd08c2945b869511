/// The Xcode settings that change what compiles, as the compiler takes them and as a manifest does.
struct BuildSettings {
    var languageMode: String = "5"
    var isolatesToMainActor: Bool = false
    var conditions: [String] = []

    func flags(for role: Module.Role) -> [String] {
        ["-swift-version", languageMode, "-DDEBUG", "-DSWIFT_PACKAGE"] + conditions.map { "-D" + $0 }
            + (languageMode == "5" ? ["-enable-upcoming-feature", "BareSlashRegexLiterals"] : [])
            + (isolatesToMainActor && role == .app ? ["-default-isolation", "MainActor"] : [])
    }

    func manifestSettings(for role: Module.Role) -> [String] {
        [".swiftLanguageMode(.v\(languageMode))"] + conditions.map { ".define(\($0.quoted))" }
            + (languageMode == "5" ? [#".enableUpcomingFeature("BareSlashRegexLiterals")"#] : [])
            + (isolatesToMainActor && role == .app ? [".defaultIsolation(MainActor.self)"] : [])
    }
}
