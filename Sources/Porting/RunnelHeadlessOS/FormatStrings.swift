import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes a message in the manner of `printf`. Strings and objects are hidden unless marked, as in `%{public}@`.
public func os_log(_ message: StaticString, log: OSLog = .default, type: OSLogType = .default, _ args: any CVarArg...) {
    log.write(filled(message, with: args))
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes a message in the manner of `printf`. Strings and objects are hidden unless marked, as in `%{public}@`.
public func os_log(_ type: OSLogType, log: OSLog = .default, _ message: StaticString, _ args: any CVarArg...) {
    log.write(filled(message, with: args))
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes an interpolated message to the default log.
@_disfavoredOverload @_semantics("oslog.requires_constant_arguments")
public func os_log(_ message: OSLogMessage) {
    OSLog.default.write(message.text)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Writes an interpolated message.
@_disfavoredOverload @_semantics("oslog.log_with_level")
public func os_log(_ logLevel: OSLogType, log logObject: OSLog = .default, _ message: OSLogMessage) {
    logObject.write(message.text)
}

private func filled(_ format: StaticString, with arguments: [any CVarArg]) -> String {
    var arguments = arguments[...]
    return format.description.replacing(#/%%|%(?:\{([^}]*)\})?([-+ #\d.]*[hlqzjt]*[@a-zA-Z])/#) { match in
        guard let specifier = match.2 else { return "%" }
        guard let argument = arguments.popFirst() else { return "<decode: missing data>" }
        let marks = (match.1 ?? "").split(separator: ",").map { $0.trimmingCharacters(in: .whitespaces) }
        let mask: OSLogPrivacy.Mask = marks.contains("mask.hash") ? .hash : .none
        let privacy: OSLogPrivacy =
            marks.contains("public")
            ? .public
            : marks.contains("private") || marks.contains("sensitive") ? .private(mask: mask) : .auto(mask: mask)
        let isScalar = !"@sSP".contains(specifier.suffix(1))
        return privacy.applied(
            to: isScalar ? String(format: "%" + specifier, argument) : "\(argument)", isScalar: isScalar)
    }
}
