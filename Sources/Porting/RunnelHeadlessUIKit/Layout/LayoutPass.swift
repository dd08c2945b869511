import RunnelPortRuntime

/// Decides what happens when an app reads a size or a position that only real layout could give.
///
/// Such a read stops the test, except in the app's own layout or animation code. That code runs on every screen and
/// mostly computes more geometry, so it gets a guess and the test is qualified. The frames that it sets after a guess
/// count as unknown too.
@MainActor
enum LayoutPass {
    private static var depth: Int = 0
    private(set) static var hasGuessed: Bool = false

    static func run(_ body: () -> Void) {
        depth += 1
        body()
        depth -= 1
        if depth == 0 { hasGuessed = false }
    }

    /// `subject` is a noun phrase, such as "the frame of a UILabel".
    static func guess<Value>(_ value: Value, _ subject: @autoclosure () -> String) -> Value {
        guard depth > 0 else { RunnelGap.trap("\(subject()), which only layout could tell") }
        RunnelGap.qualify("layout code ran on guessed sizes")
        hasGuessed = true
        return value
    }
}
