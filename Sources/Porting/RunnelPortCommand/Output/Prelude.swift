/// The one file that the tool adds to each module.
enum Prelude {
    static let fileName: String = "RunnelPrelude.swift"

    /// `host` is the app's module, whose resources are in the main bundle.
    static func text(for module: Module, host: String = "") -> String {
        """
        // Written by runnel-port. It gives this module's files what they have in Xcode without asking.
        @_exported import \(module.role == .tests ? "RunnelPortingTesting" : "RunnelPorting")
        import Foundation

        // These hide Foundation's, which would look for resources beside the test runner.
        extension Bundle {
            nonisolated static var main: Bundle { mainBundle }

            nonisolated convenience init(for aClass: AnyClass) {
                let path = resources + "/" + String(reflecting: aClass).prefix { $0 != "." }
                self.init(path: FileManager.default.fileExists(atPath: path) ? path : mainBundle.bundlePath)!
            }
        }

        extension String {
            nonisolated init(localized key: LocalizationValue, table: String? = nil, comment: StaticString? = nil) {
                self.init(localized: key, table: table, bundle: mainBundle, comment: comment)
            }
        }

        nonisolated func NSLocalizedString(
            _ key: String, tableName: String? = nil, bundle: Bundle = mainBundle, value: String = "", comment: String
        ) -> String {
            bundle.localizedString(forKey: key, value: value, table: tableName)
        }

        private nonisolated let resources = URL(filePath: #filePath + "/../../../Resources").standardized.path
        private nonisolated let mainBundle = Bundle(path: resources + \(("/" + host).quoted))!

        """ + (module.role == .tests ? placeholder : "")
    }

    private static let placeholder: String = """

        // This never runs. It lets SwiftPM list a class of which only some tests are on the main actor.
        extension MainActorTestCase {
            func testRunnelPlaceholder() async {}
        }

        """
}
