// swift-tools-version: 6.3

import Foundation
import PackageDescription

// MARK: The library. Each list is a folder of Sources, and of Tests.

let engine: [Target] = folder(
    "Sources/Engine",
    .target(name: "RunnelEngine", swiftSettings: trappingOffTheMainActor),
    .target(name: "RunnelNetworking", dependencies: [offApple("RunnelEngine")]),
    .systemLibrary(name: "CRunnelCombine"),
    .target(name: "RunnelCombine", dependencies: ["CRunnelCombine", "RunnelEngine", "RunnelNetworking"].map(offApple))
)

let kit: [Target] = folder(
    "Sources/Kit",
    .target(name: "RunnelDiff"),
    .target(name: "Runnel", dependencies: ["RunnelDiff", offApple("RunnelEngine"), offApple("RunnelNetworking")]),
    .target(name: "RunnelNavigation", dependencies: ["Runnel"]),
    .target(name: "RunnelOperators", dependencies: ["Runnel"]),
    .systemLibrary(name: "CRunnelSQLite"),
    .target(name: "RunnelQuery", dependencies: ["Runnel", offApple("CRunnelSQLite")])
)

// Off the Mac, RunnelUIKit must not bring the stand-ins to all who depend on it. So there its adapters are a module of their
// own, which is built against the headless UIKit, as the iOS example's view controllers are.
let uiKitAdapters: [String] = ["Controls", "Lists", "Navigation", "ViewBindings.swift"]
#if canImport(Darwin)
let headless: [Target] = []
#else
let headless: [Target] = [
    .target(
        name: "RunnelHeadlessBindings", dependencies: ["RunnelNavigation", "RunnelPorting"],
        path: "Sources/Toolkits/RunnelUIKit", exclude: ["Exports.swift", "RunnelUIKit.docc"], packageAccess: false),
    .target(
        name: "ShowcaseUIKit",
        dependencies: [
            "RunnelHeadlessBindings", "RunnelUIKit", "ShowcaseWeather", "ShowcaseSquad", "ShowcaseLogin",
            "ShowcaseTicker",
        ],
        path: "Examples/iOS",
        exclude: ["project.yml", "README.md"]
            + [
                "Feed", "Tracker", "Shell/ShowcaseApp.swift", "Shell/UIKitScreen.swift", "Weather/WeatherScreen.swift",
                "Weather/WeatherView.swift",
            ].map { "Showcase/\($0)" },
        packageAccess: false),
    tests("Examples", "ShowcaseUIKit", ["ShowcaseUIKit", "RunnelSimulation"]),
]
#endif
let uiKit: String = headless.first?.name ?? "RunnelUIKit"

// Like anyone else's adapters, ours see public API alone.
let toolkits: [Target] = folder(
    "Sources/Toolkits",
    .systemLibrary(name: "CRunnelGTK", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"])]),
    .target(
        name: "RunnelGTK",
        dependencies: ["RunnelNavigation", .target(name: "CRunnelGTK", condition: .when(traits: ["GTK"]))],
        packageAccess: false),
    .target(
        name: "RunnelUIKit", dependencies: ["RunnelNavigation"], exclude: headless.isEmpty ? [] : uiKitAdapters,
        packageAccess: false),
    .target(name: "RunnelSwiftUI", dependencies: ["RunnelNavigation"], packageAccess: false)
)

let testing: [Target] = folder(
    "Sources/Testing",
    .target(name: "RunnelTesting", dependencies: ["Runnel"]),
    .target(name: "CRunnelSeam"),
    .target(name: "RunnelSimulation", dependencies: [onLinux("CRunnelSeam"), "RunnelSeeded", "RunnelTesting"]),
    .target(name: "RunnelSeeded")
)

let porting: [Target] = folder(
    "Sources/Porting",
    .target(name: "RunnelPortRuntime"),
    .target(
        name: "RunnelHeadlessFoundation",
        dependencies: ["RunnelEngine", "RunnelNetworking", "RunnelPortRuntime"].map(offApple)),
    .target(name: "RunnelHeadlessCoreGraphics"),
    .target(name: "RunnelHeadlessCoreLocation"),
    .target(name: "RunnelHeadlessCryptoKit"),
    .target(name: "RunnelHeadlessQuartzCore", dependencies: [offApple("RunnelHeadlessCoreGraphics")]),
    .target(name: "RunnelHeadlessUniformTypeIdentifiers", dependencies: [offApple("RunnelPortRuntime")]),
    .target(name: "RunnelHeadlessUserNotifications", dependencies: [offApple("RunnelPortRuntime")]),
    .target(
        name: "RunnelHeadlessSwiftData", dependencies: ["RunnelHeadlessFoundation", "RunnelPortRuntime"].map(offApple)),
    .target(name: "RunnelHeadlessOS"),
    .target(name: "RunnelHeadlessOSLog", dependencies: [offApple("RunnelHeadlessOS")]),
    .target(
        name: "RunnelHeadlessUIKit",
        dependencies: ["RunnelHeadlessFoundation", "RunnelHeadlessOS", "RunnelHeadlessQuartzCore"].map(offApple)),
    .target(
        name: "RunnelHeadlessSwiftUI", dependencies: ["RunnelHeadlessFoundation", "RunnelHeadlessUIKit"].map(offApple)),
    .target(
        name: "RunnelHeadlessXCTest", dependencies: [offApple("RunnelHeadlessUIKit")],
        swiftSettings: [.swiftLanguageMode(.v5)]),
    .systemLibrary(name: "CRunnelAppleNames"),
    .target(name: "RunnelUITesting", dependencies: [offApple("RunnelHeadlessUIKit")]),
    .target(
        name: "RunnelPortingTesting", dependencies: ["RunnelHeadlessFoundation", "RunnelHeadlessXCTest"].map(offApple)),
    .target(
        name: "RunnelPorting",
        dependencies: ["RunnelCombine", "RunnelPortingTesting", "RunnelUITesting"]
            + [
                "CRunnelAppleNames", "RunnelHeadlessCoreGraphics", "RunnelHeadlessCoreLocation",
                "RunnelHeadlessCryptoKit", "RunnelHeadlessOSLog", "RunnelHeadlessSwiftData", "RunnelHeadlessSwiftUI",
                "RunnelHeadlessUniformTypeIdentifiers", "RunnelHeadlessUserNotifications",
            ].map(offApple))
)

// The tool drives the Linux toolchain that builds it, so no other host has it.
#if canImport(Darwin) || os(Windows)
let portTool: (targets: [Target], products: [Product]) = ([], [])
#else
let portTool: (targets: [Target], products: [Product]) = (
    folder(
        "Sources/Porting",
        .target(name: "RunnelPortProject"),
        .target(
            name: "RunnelPortCutting", dependencies: ["RunnelPortProject", "RunnelPortRuntime"],
            swiftSettings: [SwiftSyntax.importing], linkerSettings: [SwiftSyntax.linking]),
        .target(
            name: "RunnelPortRunner", dependencies: ["RunnelHeadlessXCTest", "RunnelPortRuntime", "RunnelSimulation"]),
        .executableTarget(
            name: "RunnelPortCommand", dependencies: ["RunnelPortCutting", "RunnelPortRuntime"],
            swiftSettings: [SwiftSyntax.importing])
    ) + [
        tests("Porting", "RunnelPorting", ["RunnelPorting", "RunnelPortProject", "RunnelSeeded", "RunnelSimulation"]),
        tests("Porting", "RunnelPortCommand", ["RunnelPortCommand"], settings: [SwiftSyntax.importing]),
    ],
    [
        .executable(name: "runnel-port", targets: ["RunnelPortCommand"]),
        .library(name: "RunnelPortRunner", targets: ["RunnelPortRunner"]),
    ]
)
#endif

let libraries: [String] = [
    "RunnelCombine", "Runnel", "RunnelOperators", "RunnelDiff", "RunnelTesting", "RunnelGTK", "RunnelUIKit",
    "RunnelSwiftUI", "RunnelSimulation", "RunnelPorting", "RunnelNavigation", "RunnelQuery",
]

// MARK: Examples and benchmarks

// Target names must be unique across an app and all its packages, so ours stay clear of the likes of "Login".
let apps: [String] = ["Weather", "Squad", "Feed", "Login", "Ticker", "Tracker"]
let viewModels: [Target.Dependency] = apps.map { .target(name: "Showcase\($0)") }

// Like any app, the examples see public API alone.
let examples: [Target] =
    apps.map {
        example($0, ["RunnelNavigation", "RunnelQuery", "ShowcaseSupport", "RunnelSeeded"], excluding: ["README.md"])
    } + [
        example("Support", ["Runnel"]),
        example("Options", viewModels),
        .executableTarget(
            name: "ShowcaseTerminal", dependencies: ["ShowcaseOptions"] + viewModels, path: "Examples/Terminal",
            packageAccess: false),
        .executableTarget(
            name: "ShowcaseGTK", dependencies: ["ShowcaseOptions", "RunnelGTK"] + viewModels, path: "Examples/GTK",
            packageAccess: false),
    ]

let benchmarks: [Target] = [
    .executableTarget(
        name: "RunnelBenchmarks",
        dependencies: [
            "RunnelNavigation", "RunnelTesting", "RunnelSeeded", "RunnelQuery", "RunnelBenchmarkLibrary", "CRunnelHeap",
            "ShowcaseTicker", "RunnelUITesting",
        ],
        path: "Benchmarks/Runner"),
    .executableTarget(
        name: "RunnelSimulationBenchmarks", dependencies: ["RunnelSimulation", "CRunnelHeap"],
        path: "Benchmarks/Simulation"),
    .target(name: "RunnelBenchmarkLibrary", dependencies: ["Runnel"], path: "Benchmarks/Library"),
    .target(name: "CRunnelHeap", path: "Benchmarks/Heap"),
]

// MARK: Tests

let testSupport: [Target] = folder(
    "Tests/Support",
    .target(name: "RunnelLoopback"),
    .target(name: "RunnelGTKProbe", dependencies: ["RunnelGTK", "RunnelTesting"]),
    .target(name: "RunnelContract", dependencies: ["RunnelTesting", "RunnelSeeded"])
)

let suites: [Target] =
    [
        tests(
            "Engine", "RunnelEngine", ["RunnelCombine", "RunnelTesting", "RunnelContract", "RunnelSeeded"],
            excluding: ["Differences/README.md"]),
        tests("Engine", "RunnelNetworking", ["RunnelCombine", "RunnelTesting", "RunnelLoopback", "RunnelSeeded"]),
        tests("Kit", "RunnelNavigation", ["RunnelNavigation", "RunnelSimulation", "RunnelSeeded"]),
        tests("Kit", "RunnelDiff", ["RunnelDiff", "RunnelSeeded"]),
        tests("Kit", "Runnel", ["RunnelTesting", "RunnelSimulation", "RunnelContract", "RunnelSeeded"]),
        tests("Kit", "RunnelOperators", ["RunnelOperators", "RunnelTesting", "RunnelContract"]),
        tests("Kit", "RunnelQuery", ["RunnelQuery", "RunnelSimulation", "RunnelSeeded"], excluding: ["Samples"]),
        tests("Toolkits", "RunnelGTK", ["RunnelGTKProbe", "RunnelSimulation", "RunnelSeeded"]),
        tests("Toolkits", "RunnelUIKit", [.target(name: uiKit), "RunnelSimulation"]),
        tests("Toolkits", "RunnelSwiftUI", ["RunnelSwiftUI", "RunnelTesting"]),
        tests("Testing", "RunnelTesting", ["RunnelTesting", "RunnelSeeded"]),
        tests(
            "Testing", "RunnelSimulation",
            ["RunnelSimulation", "RunnelCombine", "RunnelLoopback", "RunnelSeeded", onLinux("RunnelHeadlessOS")]),
        tests("Testing", "RunnelSharedMemory", ["RunnelSimulation"], settings: [watchingMemory]),
        // Reports name lines from debug information, so this one suite has it even in a build that has none.
        tests("Testing", "RunnelReport", ["RunnelSimulation"], settings: [.unsafeFlags(["-Xfrontend", "-g"])]),
        tests("Stress", "ThreadStress", ["RunnelOperators", "RunnelTesting"]),
        tests("Stress", "RandomPipeline", ["Runnel", "RunnelContract", "RunnelSeeded"]),
        tests("Examples", "ShowcaseSupport", ["ShowcaseSupport", "RunnelLoopback"]),
        tests("Examples", "ShowcaseTerminal", ["ShowcaseTerminal", "RunnelSimulation", "RunnelLoopback"]),
        tests("Examples", "ShowcaseGTK", ["ShowcaseGTK", "RunnelGTKProbe", "RunnelLoopback"]),
    ] + zip(apps, viewModels).map { tests("Examples", "Showcase\($0)", [$1, "RunnelSimulation", "RunnelLoopback"]) }

// MARK: The package

let targets: [Target] =
    engine + kit + toolkits + testing + porting + portTool.targets + examples + benchmarks + testSupport + suites
    + headless

for target in targets {
    let direct = target.dependencies.compactMap(\.moduleName)
    target.dependencies += modules(behind: target.name).filter { !direct.contains($0) }.map { .target(name: $0) }
}

let package = Package(
    name: "Runnel",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: libraries.map { .library(name: $0, targets: [$0] + modules(behind: $0)) } + portTool.products + [
        .library(name: "RunnelHeadlessBindings", targets: [uiKit] + modules(behind: uiKit)),
        .executable(name: "showcase", targets: ["ShowcaseTerminal"]),
        .executable(name: "showcase-gtk", targets: ["ShowcaseGTK"]),
        .executable(name: "benchmarks", targets: ["RunnelBenchmarks"]),
        .executable(name: "simulation-benchmarks", targets: ["RunnelSimulationBenchmarks"]),
    ],
    traits: [.trait(name: "GTK", description: "Builds RunnelGTK, which needs GTK 4.8 or later.")],
    targets: targets
)

// MARK: Helpers

/// An edge into a module that is not for Apple platforms. Every such edge needs the condition, even from another such
/// module: one without it can build the module there.
func offApple(_ name: String) -> Target.Dependency {
    .target(name: name, condition: .when(platforms: [.linux, .android, .windows]))
}

/// An edge into a module that is for Linux alone.
func onLinux(_ name: String) -> Target.Dependency {
    .target(name: name, condition: .when(platforms: [.linux]))
}

/// A main-actor closure that is called off the main actor traps, as it does under Apple's Combine, only if the module
/// that its file imports was built in Swift 5 mode. Otherwise it would race silently.
var trappingOffTheMainActor: [SwiftSetting] { [.swiftLanguageMode(.v5), .enableUpcomingFeature("StrictConcurrency")] }

/// Lets an exploration see a module's variables and atomics. Only a test target has it, so it reaches no other package.
var watchingMemory: SwiftSetting {
    .unsafeFlags(["-Xfrontend", "-sanitize=thread"], .when(platforms: [.linux], configuration: .debug))
}

/// The toolchain's own copy of SwiftSyntax. Only `runnel-port` has these flags, so they reach no package that uses Runnel.
enum SwiftSyntax {
    static var importing: SwiftSetting { .unsafeFlags(["-I", folder]) }
    static var linking: LinkerSetting { .unsafeFlags(["-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder]) }

    /// It lies beside the library that this manifest runs with.
    private static var folder: String {
        // `String(contentsOfFile:)` would stop after the first page of such a file.
        let loaded = (try? FileHandle(forReadingAtPath: "/proc/self/maps")?.readToEnd()) ?? Data()
        return String(decoding: loaded, as: UTF8.self).firstMatch(of: #/(/.*)/pm/ManifestAPI//#).map { $0.1 + "/host" }
            ?? "."
    }
}

/// Gives each target the subfolder of `path` that has its name.
func folder(_ path: String, _ targets: Target...) -> [Target] {
    for target in targets { target.path = "\(path)/\(target.name)" }
    return targets
}

func example(_ name: String, _ dependencies: [Target.Dependency], excluding: [String] = []) -> Target {
    .target(
        name: "Showcase\(name)", dependencies: dependencies, path: "Examples/\(name)", exclude: excluding,
        packageAccess: false)
}

func tests(
    _ folder: String, _ name: String, _ dependencies: [Target.Dependency], excluding: [String] = [],
    settings: [SwiftSetting] = []
) -> Target {
    .testTarget(
        name: "\(name)Tests", dependencies: dependencies, path: "Tests/\(folder)/\(name)Tests", exclude: excluding,
        swiftSettings: settings)
}

/// The modules that `name` reaches, directly or not.
///
/// SwiftPM recompiles a module only when one of its direct dependencies changes. Code inlined from a re-exported module
/// would go stale after an update, and corrupt memory. So each target and product lists all that it reaches, except on
/// a Mac, where listing the engine would build it.
@MainActor
func modules(behind name: String) -> [String] {
    #if canImport(Darwin)
    return []
    #else
    let direct = targets.first { $0.name == name }?.dependencies.compactMap(\.moduleName) ?? []
    let moduleMaps = targets.filter { $0.type == .system }.map(\.name)
    return Set(direct + direct.flatMap { modules(behind: $0) }).subtracting(moduleMaps + ["CRunnelSeam"]).sorted()
    #endif
}

extension Target.Dependency {
    var moduleName: String? {
        switch self {
        case .targetItem(let name, _), .byNameItem(let name, _): name
        default: nil
        }
    }
}
