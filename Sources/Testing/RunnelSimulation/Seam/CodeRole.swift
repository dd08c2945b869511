#if os(Linux)
import CRunnelSeam
import Foundation
import RunnelTesting

/// Tells from a function's name and file whether its calls are the app's. seam.h says what each role means.
///
/// The app is all of the program that is not Runnel or code that the compiler added, so it includes other packages.
enum CodeRole {
    private static let foundationsLocks: [String] = [
        "6NSLockC", "15NSRecursiveLockC", "11NSConditionC", "15NSConditionLockC",
    ]

    static func of(_ code: UInt) -> UInt16 {
        let symbol = seam_symbol_at(code)
        guard let path = symbol.path.map({ String(cString: $0) }) else { return seam_role_system }
        let name = symbol.name.map { String(cString: $0) }
        return path.isEmpty ? inProgram(name ?? "") : inLibrary(path.split(separator: "/").last ?? "", name)
    }

    private static func inLibrary(_ file: Substring, _ name: String?) -> UInt16 {
        switch file {
        case "libswiftDispatch.so":
            return seam_role_frameless_wrapper
        case "libXCTest.so":
            return name?.hasPrefix("$s6XCTest0A11ExpectationC7fulfill") == true
                ? seam_role_frameless_wrapper : seam_role_system
        case "libFoundation.so", "libFoundationNetworking.so":
            // If Foundation is stripped, `NSLock` cannot be told from the rest of it, so Foundation's own locks count
            // too.
            guard let name else { return seam_role_wrapper }
            if foundationsLocks.contains(where: { name.hasPrefix("$s10Foundation" + $0) }) { return seam_role_wrapper }
            // Foundation's C code may keep no frame pointers.
            return name.hasPrefix("$s") ? seam_role_library : seam_role_system
        default:
            return seam_role_system
        }
    }

    private static func inProgram(_ name: String) -> UInt16 {
        // These fill the compiler's caches, in whichever schedule is the first to need them.
        if name.hasPrefix("__swift") || name.hasSuffix("Wl") || name.hasSuffix("Ma") { return seam_role_system }
        guard name.hasPrefix("$s") else { return role(ofAppsFunction: name) }
        // The standard library's modules are abbreviated.
        guard let module = module(of: name.dropFirst(2)) else { return seam_role_wrapper }
        return switch ModuleOwner(ofModule: module[...]) {
        // The test frameworks are shared libraries, so a function with their name in the program is the app's extension.
        case .user, .testFramework: role(ofAppsFunction: name)
        case .toolchain: seam_role_wrapper
        case .testKit: seam_role_system
        // The stand-ins for `os_unfair_lock` and `OSAllocatedUnfairLock` are the app's own locks.
        case .library: name.lowercased().contains("unfair") ? seam_role_wrapper : seam_role_library
        }
    }

    /// The module that a mangled name begins with, unless another has extended its outermost type.
    private static func module(of name: Substring) -> String? {
        var rest = name
        func identifier() -> String? {
            let digits = rest.prefix(while: \.isNumber)
            guard digits.first != "0", let length = Int(digits) else { return nil }
            defer { rest = rest.dropFirst(digits.count + length) }
            return String(rest.dropFirst(digits.count).prefix(length))
        }
        guard let module = identifier() else { return nil }
        guard identifier() != nil, let kind = rest.popFirst(), "CVOP".contains(kind), let next = identifier() else {
            return module
        }
        // An `E` after a module's name marks an extension. Constraints may come before it, but a protocol has code only
        // in extensions, so a capitalised name after a protocol is taken for the extending module.
        return rest.first == "E" || kind == "P" && next.first?.isUppercase == true ? next : module
    }

    private static func role(ofAppsFunction name: String) -> UInt16 {
        let hash = name.utf8.reduce(0 as UInt32) { $0 &* 31 &+ UInt32($1) }
        return seam_role_app + UInt16(hash % 65_521)
    }
}
#endif
