import Foundation
import RunnelPortProject

/// The Swift toolchain on the path.
struct Toolchain: Sendable {
    /// What the Swift 6 language mode turns on.
    private static let swift6Features: [String] = [
        "BareSlashRegexLiterals", "ConciseMagicFile", "DeprecateApplicationMain", "DisableOutwardActorInference",
        "DynamicActorIsolation", "ForwardTrailingClosures", "GlobalActorIsolatedTypesUsability", "GlobalConcurrency",
        "ImplicitOpenExistentials", "ImportObjcForwardDeclarations", "InferSendableFromCaptures",
        "IsolatedDefaultValues",
        "NonfrozenEnumExhaustivity", "StrictConcurrency",
    ]
    /// Features that are turned off. They do not change what code means, and would reject the way that the stand-ins
    /// are imported.
    private static let refusingFeatures: Set<String> = [
        "ExistentialAny", "InternalImportsByDefault", "MemberImportVisibility",
    ]

    let version: String
    /// The toolchain's `lib/swift` folder.
    private let libraries: URL

    init() throws {
        struct Info: Decodable {
            struct Paths: Decodable { let runtimeResourcePath: String }
            let compilerVersion: String
            let paths: Paths
        }
        let info: Info = try Invocation.answer(of: ["swiftc", "-print-target-info"])
        version = info.compilerVersion
        libraries = URL(filePath: info.paths.runtimeResourcePath)
    }

    /// The folder of SwiftSyntax, and of the toolchain's macros.
    var host: String { libraries.appending(path: "host").path }
    var clang: String { program("clang") }
    var driver: String { program("swiftc") }

    /// The compiler, with the flags that its driver always adds.
    var frontend: [String] {
        [
            program("swift-frontend"), "-frontend", "-disable-objc-interop", "-empty-abi-descriptor",
            "-enable-anonymous-context-mangled-names", "-in-process-plugin-server-path",
            host + "/libSwiftInProcPluginServer.so", "-plugin-path", host + "/plugins",
        ]
    }

    /// The modules that come with the toolchain.
    func modules() throws -> Set<String> {
        let files = try FileManager.default.contentsOfDirectory(atPath: libraries.appending(path: "linux").path)
        return Set(files.filter { $0.hasSuffix(".swiftmodule") }.map { String($0.prefix { $0 != "." }) })
            .union(["CoreFoundation", "Dispatch"])
    }

    /// What the compiler would answer to each `#if`.
    func conditionAnswers(for settings: SwiftSettings) async throws -> Data {
        let result = try await Jobs.run(frontend + ["-print-static-build-config"] + Self.flags(for: settings))
        guard result.succeeded else {
            throw result.refusal("The compiler does not take a target's settings. runnel-port needs Swift 6.3.")
        }
        return Data(result.output.utf8)
    }

    /// Swift 6 code is built in Swift 5 mode with Swift 6's features. It means the same there, but where Linux's
    /// Foundation differs from Apple's on what is `Sendable`, the compiler warns and does not refuse.
    static func lenient(_ settings: SwiftSettings) -> SwiftSettings {
        var settings = settings
        if settings.languageMode == "6" {
            settings.languageMode = "5"
            settings.upcomingFeatures += swift6Features
        }
        settings.upcomingFeatures.removeAll(where: refusingFeatures.contains)
        settings.experimentalFeatures.removeAll(where: refusingFeatures.contains)
        return settings
    }

    static func flags(for settings: SwiftSettings) -> [String] {
        ["-suppress-warnings", "-swift-version", settings.languageMode] + settings.conditions.map { "-D" + $0 }
            + settings.upcomingFeatures.flatMap { ["-enable-upcoming-feature", $0] }
            + settings.experimentalFeatures.flatMap { ["-enable-experimental-feature", $0] }
            + (settings.isolatesToMainActor ? ["-default-isolation", "MainActor"] : [])
            + (settings.packageName.map { ["-package-name", $0] } ?? [])
    }

    private func program(_ name: String) -> String { libraries.appending(path: "../../bin/" + name).standardized.path }
}
