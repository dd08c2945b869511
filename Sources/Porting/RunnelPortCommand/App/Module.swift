import Foundation

/// A target of the package.
struct Module: Equatable {
    enum Role {
        /// It stands in for a module that Linux lacks.
        case fake
        case app
        case tests
    }

    /// The name that files import it by.
    let name: String
    let role: Role
    var files: [FileID] = []
    var resources: [AppFile] = []
    /// The top-level modules that its files import.
    var imports: Set<String> = []
    /// The targets of the package that it depends on.
    var dependencies: [String] = []

    /// A fake is built under another name, so that it makes `canImport` true in no other package.
    var target: String { role == .fake ? "Fake" + name : name }
    var folder: String { (role == .tests ? "Tests/" : "Sources/") + target }

    /// As Xcode derives it: an underscore replaces a leading digit, and whatever cannot be in an identifier.
    static func name(forFolder folder: String) -> String {
        String(
            folder.precomposedStringWithCanonicalMapping.enumerated().map { position, character in
                character.isLetter || (position > 0 && ("0"..."9").contains(character)) ? character : "_"
            })
    }
}

extension [Module] {
    var allImports: Set<String> { Set(flatMap(\.imports)) }
}

extension String {
    /// The `os` of `os.log`.
    var topLevelModule: String { String(prefix { $0 != "." }) }
}
