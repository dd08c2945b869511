// swift-tools-version: 6.1

import PackageDescription

// Packages that share a build with the ported app.
let package = Package(
    name: "Neighbours",
    products: [
        .library(name: "Distances", targets: ["Distances"]), .executable(name: "greeter", targets: ["Greeter"]),
    ],
    dependencies: [.package(url: Context.environment["RUNNEL_URL"]!, from: "1.0.0")],
    targets: [
        .target(name: "Distances"),
        .executableTarget(
            name: "Greeter",
            dependencies: ["RunnelCombine", "RunnelSwiftUI", "RunnelUIKit"].map {
                .product(name: $0, package: "Runnel")
            }),
    ]
)
