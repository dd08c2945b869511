/// Why a test cannot run. A report goes by the kind, and only prints the words.
package struct Cause: Hashable, Codable, Sendable {
    package static let skipped: Cause = Cause("the test is skipped", .skip)

    package let text: String
    package let kind: RunnelGap.Kind

    package init(_ text: String, _ kind: RunnelGap.Kind) { (self.text, self.kind) = (text, kind) }

    /// What to say of a test that this stops.
    package var sentence: String {
        switch kind {
        case .name: "needs \(text), which Linux lacks"
        case .behaviour, .undeclaredMember: "needs \(text)"
        case .compilerError, .compilerFailure: "reaches \(text)"
        case .skip: text
        }
    }
}

extension RunnelGap {
    /// What a trap's cause describes.
    public enum Kind: String, Codable, Sendable {
        /// A declaration that Linux lacks, such as "AVPlayer". A fake can supply it.
        case name
        /// Something that cannot be done on Linux, such as "an archived Predicate".
        case behaviour
        /// A member of one of the app's own types that none of its files declares.
        case undeclaredMember
        /// Code that the compiler rejects, with no missing declaration to blame.
        case compilerError
        /// Code on which the compiler fails without saying where.
        case compilerFailure
        /// The app or `--skip` leaves the test out.
        case skip

        /// Whether Xcode might reject the code too, as it does a test that was not updated along with the app.
        package var mayBeTheAppsMistake: Bool { self == .undeclaredMember || self == .compilerError }
    }
}
