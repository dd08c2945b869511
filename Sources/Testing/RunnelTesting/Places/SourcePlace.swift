#if os(Linux)
import Foundation
import Runnel

/// A stack, noted cheaply, that can later say where in the user's own code it was.
///
/// Describing one runs the ``Symbolizer``, which is slow. Answers are kept, and ``lookUp(_:)`` asks about many places at
/// once.
package struct SourcePlace: Hashable, Sendable, CustomStringConvertible {
    /// Addresses of code, innermost first.
    package let addresses: [UInt]

    package init(addresses: [UInt]) {
        self.addresses = addresses
    }

    /// The caller's stack.
    package static func current() -> SourcePlace {
        withUnsafeTemporaryAllocation(of: UInt.self, capacity: 512) { stack in
            let depth = backtrace(stack.baseAddress!, Int32(stack.count))
            // A return address may belong to the line after the call.
            return SourcePlace(addresses: stack.prefix(Int(depth)).map { $0 &- 1 })
        }
    }

    /// The frames that are in the user's code, innermost first.
    package var lines: [SourceLine] {
        var seen: Set<String> = []
        let all = code.compactMap(\.line).filter { seen.insert($0.description).inserted }
        // The compiler calls each initialiser of a class from a function that allocates.
        let allocators = all.compactMap(\.function).filter { $0.contains(".init(") }.map {
            $0.replacing(".init(", with: ".__allocating_init(")
        }
        return all.filter { $0.function.map(allocators.contains) != true }
    }

    /// The first frame in the user's code: `Search.swift:12`, or its function if the build has no debug information.
    package var inUsersCode: String? { code.lazy.compactMap(\.line).first?.description }

    /// How the user's code got there, innermost first, with one frame for each of up to three files.
    ///
    /// Each is the outermost frame in its file, so a helper that every call goes through does not hide which call it
    /// was.
    package var route: [String] {
        let lines = lines
        let outermost = lines.indices.filter { $0 == lines.count - 1 || !lines[$0].isInSameFile(as: lines[$0 + 1]) }
        return outermost.prefix(3).map { lines[$0].description }
    }

    /// Whether the user's code called a method of `Publisher` here, and not something else that went on to subscribe.
    package var isUsersSubscription: Bool {
        let code = code
        guard let user = code.firstIndex(where: { $0.line != nil }), user > 0 else { return false }
        return code[user - 1].symbol.contains(/^\$s12RunnelEngine(9PublisherP|11SubscribersO|\d+Async)/)
    }

    /// Whether the user's code is here only because it has called `URLSession`, which has queues of its own.
    package var isInsideURLSession: Bool {
        code.prefix { $0.line == nil }.contains { $0.symbol.contains("Networking") }
    }

    package var description: String { inUsersCode ?? "an unknown place" }

    private static let known: Locked<[UInt: Symbolizer.Code]> = Locked([:])

    private var code: [Symbolizer.Code] {
        Self.lookUp([self])
        return Self.known.withLock { known in addresses.compactMap { known[$0] } }
    }

    /// Makes each of `places` quick to describe.
    package static func lookUp(_ places: [SourcePlace]) {
        let new = known.withLock { known in Set(places.flatMap { $0.addresses.filter { known[$0] == nil } }) }
        guard !new.isEmpty else { return }
        let found = findSimulatedTime.current()?.standingStill { Symbolizer.code(at: new) }
        let code = found ?? Symbolizer.code(at: new)
        // Outside the program, the library's name stands for the symbol.
        known.withLock {
            for address in new {
                $0[address] =
                    code[address]
                    ?? Symbolizer.Code(
                        symbol: image(holding: address)?.split(separator: "/").last.map(String.init) ?? "")
            }
        }
    }

    /// The path of the library or program that holds `address`.
    package static func image(holding address: UInt) -> String? {
        LoadedImage(holding: address)?.path
    }

    /// The path of the Swift runtime.
    package static let runtime: String? = image(holding: UInt(bitPattern: dlsym(nil, "swift_demangle")))
}

/// One frame of the user's code.
package struct SourceLine: Hashable, Sendable, CustomStringConvertible {
    /// Such as `Search.swift:12`. It is `nil` if the build has no debug information.
    package let position: String?
    /// Such as `closure #1 in Search.start()`. It is `nil` inside a macro.
    package let function: String?

    package var description: String { position ?? function ?? "" }

    /// The position and the function.
    package var inFull: String { [position, function].compactMap(\.self).joined(separator: ", in ") }

    fileprivate func isInSameFile(as other: SourceLine) -> Bool {
        position != nil && position?.prefix { $0 != ":" } == other.position?.prefix { $0 != ":" }
    }
}

private let backtrace: @convention(c) (UnsafeMutablePointer<UInt>, Int32) -> Int32 = systemFunction("backtrace")
#endif
