#if os(Linux)
/// A test's non-escaping closure, in a form that another task can call.
///
/// `withoutActuallyEscaping` would trap when a stuck test is left behind still holding the closure. Such a test never
/// runs again, so the closure is carried as its two words, which nothing retains.
struct BorrowedTestBody: Sendable {
    typealias Body = @Sendable () async throws -> Void

    private struct Words {
        let split: (UInt, UInt) -> (UInt, UInt) = { ($0, $1) }
        let call: (UInt, UInt) async throws -> Void = { _, _ in }
    }

    private struct Closures {
        let split: (Body) -> (UInt, UInt) = { _ in (0, 0) }
        let call: (Body) async throws -> Void = { try await $0() }
    }

    private let words: (UInt, UInt)

    @_optimize(none) @inline(never)
    init(_ body: Body) {
        words = unsafeBitCast(Words(), to: Closures.self).split(body)
    }

    @_optimize(none) @inline(never)
    func callAsFunction() async throws {
        try await unsafeBitCast(Closures(), to: Words.self).call(words.0, words.1)
    }
}
#endif
