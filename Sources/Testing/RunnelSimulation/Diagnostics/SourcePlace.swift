#if os(Linux)
import CRunnelSeam
import Foundation
import Runnel

/// A stack, noted cheaply, that can later say where in the user's own code it was.
///
/// Describing one runs the toolchain's `llvm-symbolizer`, which is slow. Answers are kept, and ``lookUp(_:)`` asks about
/// many places at once.
struct SourcePlace: Hashable, Sendable, CustomStringConvertible {
    /// Addresses of code, innermost first.
    let addresses: [UInt]

    /// The caller's stack.
    static func current() -> SourcePlace {
        withUnsafeTemporaryAllocation(of: Pointer?.self, capacity: 96) { stack in
            let depth = outside { system_backtrace(stack.baseAddress!, Int32(stack.count)) }
            // A return address may belong to the line after the call.
            return SourcePlace(addresses: stack.prefix(Int(depth)).map { UInt(bitPattern: $0) &- 1 })
        }
    }

    /// The first frame in the user's code: `Search.swift:12`, or its function if the build has no debug information.
    var inUsersCode: String? {
        Self.lookUp([self])
        return Self.known.withLock { known in addresses.compactMap { known[$0] ?? nil }.first }
    }

    var description: String { inUsersCode ?? "an unknown place" }

    /// The value is `nil` for code that is not the user's.
    private static let known: Locked<[UInt: String?]> = Locked([:])

    /// Makes each of `places` quick to describe.
    static func lookUp(_ places: [SourcePlace]) {
        let new = known.withLock { known in Set(places.flatMap(\.addresses)).filter { known[$0] == nil } }
        guard !new.isEmpty else { return }
        // In the model, the supervisor does not mistake the wait for a blocked job.
        let found = SimulatedThread.withCurrent { _ in describe(new) } ?? describe(new)
        known.withLock { for address in new { $0[address] = .some(found[address]) } }
    }

    private static func describe(_ addresses: Set<UInt>) -> [UInt: String] {
        let start = UInt(bitPattern: system_program_start())
        let inProgram = addresses.filter { image(holding: $0) == image(holding: start) }.sorted()
        let options = ["--obj=/proc/\(getpid())/exe", "--no-demangle", "--relative-address"]
        let answers = run("llvm-symbolizer", options + inProgram.map { "\($0 - start)" }).split(separator: "\n\n")

        var (found, functions): ([UInt: String], [(address: UInt, symbol: String)]) = ([:], [])
        for (address, answer) in zip(inProgram, answers) {
            // Each inlined call has two lines: its symbol, and `path:line:column`.
            let lines = answer.split(separator: "\n")
            let frames = stride(from: 1, to: lines.count, by: 2).map { Frame(symbol: lines[$0 - 1], place: lines[$0]) }
            guard let frame = frames.first(where: \.isUsers) else { continue }
            if let line = frame.line { found[address] = line } else { functions.append((address, "\(frame.symbol)")) }
        }
        guard !functions.isEmpty else { return found }
        let names = run("swift-demangle", ["--simplified", "--compact"] + functions.map(\.symbol))
        for (function, name) in zip(functions, names.split(separator: "\n")) { found[function.address] = "\(name)" }
        return found
    }

    private static func image(holding address: UInt) -> String? {
        UnsafeRawPointer(bitPattern: address).flatMap(system_image_path).map { String(cString: $0) }
    }

    /// What a program of the toolchain prints, or nothing if it is not there.
    private static func run(_ tool: String, _ arguments: [String]) -> String {
        guard let runtime = image(holding: UInt(bitPattern: dlsym(nil, "swift_demangle"))) else { return "" }
        let (process, output) = (Process(), Pipe())
        process.executableURL = URL(filePath: runtime + "/../../../../bin/" + tool).standardized
        process.arguments = arguments
        (process.standardInput, process.standardError) = (FileHandle.nullDevice, FileHandle.nullDevice)
        process.standardOutput = output
        guard (try? process.run()) != nil else { return "" }
        return String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    }
}

/// One answer of the symbolizer.
private struct Frame {
    private static let ourSources: String =
        "\(#filePath.prefix(upTo: #filePath.ranges(of: "Testing/").last!.lowerBound))"

    let symbol: Substring
    let place: Substring

    private var path: Substring { place.split(separator: ":").dropLast(2).joined(separator: ":")[...] }

    var line: String? {
        guard path.hasSuffix(".swift"), let number = place.split(separator: ":").dropLast().last, number != "0" else {
            return nil
        }
        return "\(path.split(separator: "/").last ?? ""):\(number)"
    }

    var isUsers: Bool {
        if line != nil { return !path.hasPrefix(Self.ourSources) }
        // Without a line, it goes by the module. Thunks and the like have a suffix that begins with a T or a W.
        guard !place.contains("<compiler-generated>"), let match = symbol.prefixMatch(of: /\$s([1-9]\d*)/),
            let length = Int(match.1), !symbol.contains(/(T[ARrWm]|W[A-Za-z]{1,2})(T[QY]\d*_)?(\.\d+)?$/)
        else { return false }
        let module = symbol[match.range.upperBound...].prefix(length)
        let isLibrary = ["Runnel", "Combine", "Foundation", "Dispatch", "Testing", "XCTest", "Synchronization"]
        return module.hasSuffix("Tests") || !isLibrary.contains(where: module.hasPrefix)
    }
}
#endif
