import Foundation
import Testing

@testable import RunnelPortProject

struct BuildSettingsTests {
    private func settings(_ layers: [String: Any]...) -> BuildSettings {
        var settings = BuildSettings(configuration: "Debug")
        for layer in layers { settings.assign(layer) }
        return settings
    }

    @Test(arguments: [
        ("$(inherited) b", "a b"), ("$(X) b", "a b"), ("${NAME:lower:c99extidentifier}", "my_app"),
        ("$(HOST_$(STAGE))", "test"), ("$(NONE:default=d)", "d"), ("$STAGE/x", "DEV/x"), ("$(NONE)$(open", "$(open"),
        ("$(LOOP)", "a!"), ("https:/$()/x", "https://x"),
    ])
    func referencesAreFilledIn(value: String, expected: String) {
        let base = ["X": "a", "NAME": "My App", "STAGE": "DEV", "HOST_DEV": "test", "LOOP": "$(X)!"]
        #expect(settings(base, ["X": value])["X"] == expected)
    }

    @Test func onlyConditionsForADebugBuildInASimulatorHold() {
        let layer = [
            "X": "all", "X[sdk=iphonesimulator*]": "$(inherited) phone", "X[sdk=macosx*]": "mac",
            "X[sdk=iphoneos*]": "device", "X[sdk=iphonesimulator*][config=Release]": "release",
        ]
        #expect(settings(layer).list("X") == ["all", "phone"])
    }

    @Test func theTargetOverridesTheProjectWhichOverridesItsFile() throws {
        let box = try Sandbox()
        let name = "SWIFT_ACTIVE_COMPILATION_CONDITIONS"
        try box.write("App/Config/Base.xcconfig", "#include \"Debug.xcconfig\"\r\n\(name) = BASE; // A comment\r\n")
        try box.write(
            "App/Config/Debug.xcconfig",
            """
            #include "base.xcconfig"
            #include? "Mine.xcconfig"
            #include "Keys.xcconfig"
            \(name)[config=Debug] = $(inherited) \\
                FILE
            SWIFT_VERSION=4.2
            """)
        let xcode = ProjectFixture()
        xcode.configurationFields = "baseConfigurationReference = \(xcode.file("Config/Debug.xcconfig"));"
        xcode.settings = "\(name) = \"$(inherited) PROJECT\";"
        xcode.target("App", settings: "\(name) = (\"$(inherited)\", TARGET); PRODUCT_MODULE_NAME = Named;")
        try xcode.write(in: box)
        let project = try box.project()
        #expect(try project.target("Named").settings.conditions == ["BASE", "FILE", "PROJECT", "TARGET"])
        #expect(try project.target("Named").settings.languageMode == "4.2")
        #expect(
            project.notes == [
                "\(box["App/Config/Keys.xcconfig"].path) is not on disk, so the build settings in it are not set."
            ])
    }

    @Test func approachableConcurrencyTurnsOnWhatTheLanguageModeLacks() {
        let approachable = ["SWIFT_APPROACHABLE_CONCURRENCY": "YES", "SWIFT_DEFAULT_ACTOR_ISOLATION": "MainActor"]
        let six = SwiftSettings(settings(SwiftSettings.xcodeDefaults, approachable, ["SWIFT_VERSION": "6.2"]))
        #expect(six.languageMode == "6" && six.isolatesToMainActor)
        #expect(six.upcomingFeatures == ["InferIsolatedConformances", "NonisolatedNonsendingByDefault"])

        let exception = ["SWIFT_UPCOMING_FEATURE_NONISOLATED_NONSENDING_BY_DEFAULT": "NO", "SWIFT_VERSION": "5.0"]
        #expect(
            SwiftSettings(settings(SwiftSettings.xcodeDefaults, approachable, exception)).upcomingFeatures == [
                "DisableOutwardActorInference", "GlobalActorIsolatedTypesUsability", "InferIsolatedConformances",
                "InferSendableFromCaptures", "BareSlashRegexLiterals",
            ])
    }

    @Test func otherFlagsGiveConditionsAndFeatures() {
        let flags =
            #"-DA "-D" B -Xcc -DC -DD=1 -enable-upcoming-feature E -Xfrontend -enable-experimental-feature -Xfrontend F"#
        let swift = SwiftSettings(settings(["OTHER_SWIFT_FLAGS": flags]))
        #expect([swift.conditions, swift.upcomingFeatures, swift.experimentalFeatures] == [["A", "B"], ["E"], ["F"]])
    }
}
