import Foundation

/// An app as Xcode would build it for iOS in a debug configuration.
package struct Project: Sendable {
    /// A dependency whose source could not be had.
    package struct Missing: Equatable, Sendable, Codable {
        package var name: String
        /// Why, as the end of a sentence that begins with the name.
        package var reason: String
        /// The modules that it is known to supply.
        package var modules: [String]
    }

    package var name: String
    /// The folder that the report's paths start from.
    package var root: URL
    /// The targets, with the app's own first. Their names are unique.
    package var targets: [Target]
    package var missing: [Missing] = []
    /// What was passed over and should be said, each as a sentence.
    package var notes: [String] = []
}

/// A module, and what it is made from.
package struct Target: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
        /// An app, or another program that unit tests can import.
        case app
        case library
        /// Unit tests. `host` is the app that they run in, whose bundle is then the main one.
        case tests(host: String?)
        /// A compiler plugin.
        case macro
        /// Plain C, or a library of the system's. Its `sources` are C files.
        case c(CModule)
    }

    package enum Origin: Equatable, Sendable {
        case own
        /// A third party's. It supports Linux if its package has code or settings for it.
        case dependency(supportsLinux: Bool)
    }

    /// The name that files import it by.
    package var name: String
    package var kind: Kind
    package var origin: Origin = .own
    /// Absolute paths, in a stable order.
    package var sources: [URL] = []
    /// The targets that it is declared to depend on or to link. Xcode lets a file import others too.
    package var dependencies: [String] = []
    package var settings: SwiftSettings = SwiftSettings()
    package var bundle: BundleContents = BundleContents()
    package var testPlan: TestPlan = TestPlan()
}

/// How to compile and import a C target.
package struct CModule: Equatable, Sendable {
    /// The folder of its public headers.
    package var headers: URL
    /// Its own module map, if it has one.
    package var moduleMap: URL?
    package var compilerFlags: [String] = []
    package var linkerFlags: [String] = []
}

/// The build settings that change what Swift code means.
package struct SwiftSettings: Equatable, Sendable {
    /// "4", "4.2", "5" or "6".
    package var languageMode: String = "5"
    /// The conditions for `#if`. `SWIFT_PACKAGE` is among them only in a package.
    package var conditions: [String] = ["DEBUG"]
    package var upcomingFeatures: [String] = []
    package var experimentalFeatures: [String] = []
    package var isolatesToMainActor: Bool = false
    /// The modules of one package share `package` declarations.
    package var packageName: String?

    package init() {}
}

/// What goes in a target's bundle.
package struct BundleContents: Equatable, Sendable {
    /// A file or folder of the app's.
    package struct Resource: Equatable, Sendable {
        package var source: URL
        /// Its place in the bundle, such as `en.lproj/Localizable.strings`. The first to claim a place gets it.
        package var path: String
    }

    package var resources: [Resource] = []
    /// The Info.plist, with build settings filled in, as an XML property list.
    package var info: Data?
}
