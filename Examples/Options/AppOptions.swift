/// One app's part of the command line. Each conforming type also makes its app's view model.
package protocol AppOptions: Sendable {
    /// The word that picks the app: `weather`.
    static var command: String { get }

    /// The app's entry in `--help`: what follows the command on its first line, then any lines of explanation.
    static var help: String { get }

    /// The options of an app that the command line does not mention.
    init()

    /// Takes the app's options out of `arguments`. Whatever it leaves is reported as wrong usage.
    init(_ arguments: inout Arguments) throws(UsageError)
}

/// A command line that makes no sense.
package struct UsageError: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) {
        self.description = description
    }
}
