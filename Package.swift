// swift-tools-version: 6.1

import PackageDescription

/// Where there is no Combine. Elsewhere the engine is not built at all.
let withoutCombine: TargetDependencyCondition? = .when(platforms: [.linux, .android, .windows])

/// A main-actor closure that is called off the main actor traps, as it does under Apple's Combine, only if the module
/// that its file imports was built in Swift 5 mode. Otherwise it would race silently.
let trappingOffTheMainActor: [SwiftSetting] = [.swiftLanguageMode(.v5), .enableUpcomingFeature("StrictConcurrency")]

let library: [Target] = [
    .target(name: "RunnelEngine", swiftSettings: trappingOffTheMainActor),
    .target(name: "RunnelNetworking", dependencies: ["RunnelEngine"]),
    .target(
        name: "Combine", dependencies: ["RunnelEngine", "RunnelNetworking"], swiftSettings: trappingOffTheMainActor),
    .target(name: "RunnelCombine", dependencies: [.target(name: "Combine", condition: withoutCombine)]),
    .target(name: "RunnelDiff"),
    .target(name: "Runnel", dependencies: ["RunnelDiff", .target(name: "RunnelEngine", condition: withoutCombine)]),
    .target(name: "RunnelOperators", dependencies: ["Runnel"]),
    .target(name: "RunnelTesting", dependencies: ["Runnel"]),
    .systemLibrary(name: "CRunnelGTK", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"])]),
    .target(
        name: "RunnelGTK",
        dependencies: ["Runnel", .target(name: "CRunnelGTK", condition: .when(traits: ["GTK"]))]
    ),
    .target(name: "RunnelUIKit", dependencies: ["Runnel"]),
    .target(name: "RunnelSwiftUI", dependencies: ["Runnel"]),
]

// Target names must be unique across an app and all its packages, so ours stay clear of the likes of "Login".
let apps: [String] = ["Weather", "Squad", "Feed", "Login", "Ticker"]
let viewModels: [Target.Dependency] = apps.map { .target(name: "Showcase\($0)") }

let examples: [Target] =
    apps.map {
        .target(
            name: "Showcase\($0)", dependencies: ["Runnel", "ShowcaseSupport", "RunnelSeeded"], path: "Examples/\($0)")
    } + [
        .target(name: "ShowcaseSupport", path: "Examples/Support"),
        .target(name: "ShowcaseOptions", dependencies: viewModels, path: "Examples/Options"),
        .target(name: "ShowcaseTerminalUI", dependencies: ["Runnel"], path: "Examples/TerminalUI"),
        .executableTarget(
            name: "ShowcaseTerminal",
            dependencies: viewModels + ["ShowcaseOptions", "ShowcaseTerminalUI"],
            path: "Examples/Terminal"
        ),
        .executableTarget(
            name: "ShowcaseGTK",
            dependencies: viewModels + ["ShowcaseOptions", "RunnelGTK"],
            path: "Examples/GTK"
        ),
        .executableTarget(
            name: "RunnelBenchmarks",
            dependencies: [
                "Runnel", "RunnelTesting", "RunnelSeeded", "RunnelBenchmarkLibrary", "CRunnelHeap", "ShowcaseTicker",
            ],
            path: "Benchmarks/Runner"
        ),
        .target(name: "RunnelBenchmarkLibrary", dependencies: ["Runnel"], path: "Benchmarks/Library"),
        .target(name: "CRunnelHeap", path: "Benchmarks/Heap"),
    ]

let support: [Target] = [
    .target(name: "RunnelSeeded", path: "Support/Seeded"),
    .target(name: "RunnelLoopback", path: "Support/Loopback"),
    .target(name: "RunnelGTKProbe", dependencies: ["RunnelGTK", "RunnelTesting"], path: "Support/GTKProbe"),
    .target(name: "RunnelContract", dependencies: ["RunnelTesting", "RunnelSeeded"], path: "Support/Contract"),
]

func tests(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
    .testTarget(name: "\(name)Tests", dependencies: dependencies)
}

let suites: [Target] =
    [
        tests("RunnelEngine", ["RunnelCombine", "RunnelTesting", "RunnelContract", "RunnelSeeded"]),
        tests("RunnelNetworking", ["RunnelCombine", "RunnelTesting", "RunnelLoopback"]),
        tests("RunnelDiff", ["RunnelDiff", "RunnelSeeded"]),
        tests("Runnel", ["Runnel", "RunnelTesting", "RunnelContract", "RunnelSeeded"]),
        tests("RunnelOperators", ["RunnelOperators", "RunnelTesting", "RunnelContract"]),
        tests("RunnelTesting", ["RunnelTesting", "RunnelSeeded"]),
        tests("RunnelGTK", ["RunnelGTKProbe", "RunnelSeeded"]),
        tests("ThreadStress", ["RunnelOperators", "RunnelTesting"]),
        tests("ShowcaseSupport", ["ShowcaseSupport", "RunnelLoopback"]),
        tests("ShowcaseTerminalUI", ["ShowcaseTerminalUI", "RunnelTesting"]),
        tests("ShowcaseTerminal", ["ShowcaseTerminal", "ShowcaseOptions", "RunnelTesting", "RunnelLoopback"]),
        tests("ShowcaseGTK", ["ShowcaseGTK", "RunnelGTKProbe", "RunnelLoopback"]),
    ] + apps.map { tests("Showcase\($0)", [.target(name: "Showcase\($0)"), "RunnelTesting", "RunnelLoopback"]) }

let targets: [Target] = library + examples + support + suites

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
    return Set(direct + direct.flatMap { modules(behind: $0) }).subtracting(["CRunnelGTK"]).sorted()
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

for target in targets {
    let direct = target.dependencies.compactMap(\.moduleName)
    target.dependencies += modules(behind: target.name).filter { !direct.contains($0) }.map { .target(name: $0) }
}

let libraryProducts: [String] = [
    "RunnelCombine", "Runnel", "RunnelOperators", "RunnelDiff", "RunnelTesting", "RunnelGTK", "RunnelUIKit",
    "RunnelSwiftUI",
]

let package = Package(
    name: "Runnel",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: libraryProducts.map { .library(name: $0, targets: [$0] + modules(behind: $0)) } + [
        .executable(name: "showcase", targets: ["ShowcaseTerminal"]),
        .executable(name: "showcase-gtk", targets: ["ShowcaseGTK"]),
        .executable(name: "benchmarks", targets: ["RunnelBenchmarks"]),
    ],
    traits: [.trait(name: "GTK", description: "Builds RunnelGTK, which needs GTK 4.8 or later.")],
    targets: targets
)
