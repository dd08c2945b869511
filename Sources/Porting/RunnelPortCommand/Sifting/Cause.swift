/// Why a file cannot be built on Linux, whatever becomes of the others.
enum Cause: Hashable {
    case imports(String)
    case declaresAView
    case usesObjectiveC
    /// It names something that Linux and the stand-ins lack.
    case uses(String)
    case isEntryPoint
    case isReplaced(by: String)
    case repeats(String, from: String)
    case fails(String, line: Int?)

    private static let views: Set<String> = [
        "View", "ViewModifier", "ViewBuilder", "App", "Scene", "Shape", "Preview", "PreviewProvider", "UIView",
        "UIViewController",
        "UIViewRepresentable", "UIViewControllerRepresentable", "UITableViewController", "UITableViewCell",
        "UICollectionViewController", "UICollectionViewCell",
    ]

    /// The rest of a sentence that begins with a file.
    var phrase: String {
        switch self {
        case .imports(let module): "imports \(module)"
        case .declaresAView: "declares or uses a view"
        case .usesObjectiveC: "needs the Objective-C runtime"
        case .uses(let name): "uses \(name)"
        case .isEntryPoint: "is the app's entry point"
        case .isReplaced(let fake): "is replaced by \(fake)"
        case .repeats(let name, let other): "declares \(name), as \(other) does"
        case .fails(let message, let line): "does not compile\(line.map { " at line \($0)" } ?? ""): \(message)"
        }
    }

    /// The causes that a file's errors put beyond doubt. Its other errors may be echoes, of these or of another file's.
    static func evident(in errors: [Diagnostic], isTheApps: (String) -> Bool) -> [Cause] {
        var seen: Set<Cause> = []
        let causes = errors.compactMap { Cause(evidentIn: $0, isTheApps: isTheApps) }.filter {
            seen.insert($0).inserted
        }
        // Where a module is missing or there is a view, the names that are missing most likely go with it.
        let broad = causes.filter { if case .uses = $0 { false } else { true } }
        return broad.contains { $0 != .usesObjectiveC } ? broad : causes
    }

    private init?(evidentIn error: Diagnostic, isTheApps: (String) -> Bool) {
        if let module = error.missingModule {
            self = .imports(
                module.topLevelModule == "os" || module.topLevelModule == "UIKit" ? module : module.topLevelModule)
        } else if error.message.contains("Objective-C") {
            self = .usesObjectiveC
        } else if error.message.contains("multiple definition of 'main'") || error.message == "duplicate symbol: main" {
            self = .isEntryPoint
        } else if let name = error.missingName, name.first?.isLowercase == false, !isTheApps(name) {
            self = Self.views.contains(name) ? .declaresAView : .uses(name)
        } else if let (type, member) = error.missingMember, !type.identifiers.contains(where: isTheApps), type != "Any"
        {
            self = .uses("\(type).\(member)")
        } else {
            return nil
        }
    }
}

extension Diagnostic {
    /// A name that is not in scope, or not available.
    var missingName: String? {
        let isMissing = ["cannot find ", "unknown attribute ", "no macro named "].contains(where: message.hasPrefix)
        return isMissing || message.contains("' is unavailable") ? quoted.first : nil
    }

    var missingMember: (type: String, member: String)? {
        guard let first = quoted.first, let last = quoted.last else { return nil }
        if message.contains(" has no member ") { return (first, last) }
        return message.contains(" is not a member type of ") ? (last, first) : nil
    }
}
