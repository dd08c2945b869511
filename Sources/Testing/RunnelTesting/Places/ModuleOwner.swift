#if os(Linux)
/// Whose code a module holds, going by its name. Reports name only the user's code, and explorations preempt only that.
package enum ModuleOwner {
    /// The app, its tests and its other packages.
    case user
    /// The parts of Runnel that an app calls, and the stand-ins for Apple's frameworks.
    case library
    /// The parts of Runnel that run tests.
    case testKit
    case testFramework
    /// The standard library, Foundation and Dispatch.
    case toolchain

    /// Whole names are compared, since an app may be called `RunnelDemo` or `FoundationKit`.
    package init(ofModule name: Substring) {
        switch name {
        case "Runnel", "RunnelEngine", "RunnelNetworking", "RunnelDiff", "RunnelNavigation", "RunnelOperators",
            "RunnelQuery", "RunnelGTK", "RunnelUIKit", "RunnelSwiftUI", "RunnelUITesting", "RunnelPorting",
            "RunnelPortingTesting", "RunnelPortRuntime", "RunnelSeeded":
            self = .library
        case "RunnelSimulation", "RunnelTesting", "RunnelPortRunner":
            self = .testKit
        case "Testing", "XCTest":
            self = .testFramework
        case "Swift", "Observation", "Synchronization", "Dispatch", "Foundation", "FoundationEssentials",
            "FoundationInternationalization", "FoundationNetworking", "FoundationXML":
            self = .toolchain
        default:
            self = name.hasPrefix("RunnelHeadless") ? .library : name.hasPrefix("_") ? .toolchain : .user
        }
    }

    /// Whether a path in the debug information is one of Runnel's sources. It goes by the folders inside the package,
    /// since `-file-prefix-map` can change those above.
    package static func isRunnels(file path: Substring) -> Bool {
        let folders = path.split(separator: "/")
        return folders.indices.dropLast(2).contains { index in
            folders[index] == "Sources"
                && ["Engine", "Kit", "Testing", "Toolkits", "Porting"].contains(folders[index + 1])
                && folders[index + 2].trimmingPrefix("C").hasPrefix("Runnel")
        }
    }
}
#endif
