#if os(Linux)
import Foundation

/// Turns addresses in this program into lines of the user's code, by running the toolchain's `llvm-symbolizer`.
enum Symbolizer {
    struct Code {
        let symbol: String
        /// It is `nil` for code that is not the user's.
        var line: SourceLine?
    }

    private static let exact: RunningTool = symbolizer(options: [])
    /// Gives the line before for code that has none of its own.
    private static let approximate: RunningTool = symbolizer(options: ["--skip-line-zero"])

    static func code(at addresses: Set<UInt>) -> [UInt: Code] {
        let all = frames(at: addresses)
        var users = all.compactMapValues { $0.first(where: \.isUsers) }
        // Code that the compiler adds, such as the start of a `for await`, has line 0. The line before it will do.
        let unnumbered = users.filter { $0.value.isInSource && $0.value.position == nil }.keys
        for (address, nearby) in frames(at: unnumbered, from: approximate) {
            if let frame = nearby.first(where: \.isUsers), frame.position != nil { users[address] = frame }
        }
        var code = all.mapValues { Code(symbol: String($0.last?.symbol ?? "")) }
        for (address, line) in lines(of: users) { code[address]?.line = line }
        return code
    }

    /// Where each of the user's closures begins, given the function that is stored beside its context.
    ///
    /// That function only unpacks the context, and has no line. It is named after the closure, with `TA` added.
    static func closures(enteredBy functions: Set<UInt>) -> [UInt: SourceLine] {
        let names = Array(
            frames(at: functions).compactMapValues { $0.last?.symbol.wholeMatch(of: /(\$s.+)TA(\.\d+)?(Tu)?/)?.1 })
        let found = zip(names, ask(exact, names.map { String($0.value) })).map { name, frames in
            (name.key, Frame(symbol: name.value, place: frames.first?.place ?? ""))
        }
        return lines(of: Dictionary(uniqueKeysWithValues: found.filter(\.1.isUsers)))
    }

    private static func lines(of frames: [UInt: Frame]) -> [UInt: SourceLine] {
        guard !frames.isEmpty else { return [:] }
        let symbols = frames.values.map { String($0.macro ?? $0.symbol) }
        let names = demangle(symbols)
        let lines = zip(frames.values, names).map { frame, name in
            // A macro's name says where it is written.
            guard frame.macro != nil, let written = name.firstMatch(of: /\bfile (.+?\.swift) line (\d+)/) else {
                return SourceLine(position: frame.position, function: String(name))
            }
            return SourceLine(position: "\(written.1):\(written.2)", function: nil)
        }
        return Dictionary(uniqueKeysWithValues: zip(frames.keys, lines))
    }

    /// The frames at each address that is in this program, innermost first. Inlining makes several.
    private static func frames(at addresses: some Sequence<UInt>, from tool: RunningTool = exact) -> [UInt: [Frame]] {
        let program = LoadedImage.programsAddresses
        let inProgram = addresses.filter(program.contains)
        let answers = ask(tool, inProgram.map { "\($0 - program.lowerBound)" })
        return Dictionary(uniqueKeysWithValues: zip(inProgram, answers))
    }

    /// Each question is an offset or a symbol.
    private static func ask(_ tool: RunningTool, _ questions: [String]) -> [[Frame]] {
        // Each frame has two lines: its symbol, and `path:line:column`.
        tool.answers(to: questions).map { lines in
            stride(from: 1, to: lines.count, by: 2).map { Frame(symbol: lines[$0 - 1][...], place: lines[$0][...]) }
        }
    }

    private static func symbolizer(options: [String]) -> RunningTool {
        RunningTool(
            toolchainProgram("llvm-symbolizer"),
            arguments: options + ["--obj=/proc/\(getpid())/exe", "--no-demangle", "--relative-address"])
    }

    /// `swift-demangle` starts quickly, and holds its output back until it ends, so each call starts a new one.
    private static func demangle(_ symbols: [String]) -> [Substring] {
        let (process, output) = (Process(), Pipe())
        process.executableURL = toolchainProgram("swift-demangle")
        process.arguments = ["--simplified", "--compact"] + symbols
        (process.standardInput, process.standardError) = (FileHandle.nullDevice, FileHandle.nullDevice)
        process.standardOutput = output
        guard (try? process.run()) != nil else { return [] }
        return String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self).split(separator: "\n")
    }

    private static func toolchainProgram(_ name: String) -> URL {
        URL(filePath: (SourcePlace.runtime ?? "") + "/../../../../bin/" + name).standardized
    }
}

/// One answer of the symbolizer.
private struct Frame {
    let symbol: Substring
    let place: Substring

    private var path: Substring { place.split(separator: ":").dropLast(2).joined(separator: ":")[...] }

    private var file: Substring { path.split(separator: "/").last ?? "" }

    /// The mangled name of the macro whose expansion it is in. That text is in no file that the user has.
    var macro: Substring? { file.hasPrefix("@__swiftmacro_") ? file.dropLast(".swift".count) : nil }

    var isInSource: Bool { path.hasSuffix(".swift") && macro == nil }

    var position: String? {
        guard isInSource, let number = place.split(separator: ":").dropLast().last, number != "0" else { return nil }
        return "\(file):\(number)"
    }

    var isUsers: Bool {
        // `runnel-port` writes such a function for each test, at the end of its copy of the user's file.
        if symbol.contains("runnel_test_") { return false }
        // SwiftPM's module PackageDiscoveredTests gives each XCTest class an `__allTests`. Mangling shortens both names.
        if symbol.contains(/Discovered.*__all/) { return false }
        if position != nil { return !ModuleOwner.isRunnels(file: path) }
        // A macro that is called, such as `#expect`, holds the user's code. One that is attached, such as `@Test`, does not.
        if let macro { return macro.contains(/fMf\d*_$/) }
        // Without a line, the symbol's module decides. A suffix marks thunks and the like (T or W) and setters (vs).
        guard !place.contains("<compiler-generated>"), let match = symbol.prefixMatch(of: /\$s([1-9]\d*)/),
            let length = Int(match.1), !symbol.contains(/(T[ARrWm]|W[A-Za-z]{1,2}|vs)(T[QY]\d*_)?(\.\d+)?$/)
        else { return false }
        return ModuleOwner(ofModule: symbol[match.range.upperBound...].prefix(length)) == .user
    }
}
#endif
