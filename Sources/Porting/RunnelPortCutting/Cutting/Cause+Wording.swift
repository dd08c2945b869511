import RunnelPortRuntime

// The causes that cuts give.
extension Cause {
    static let compilerFailure: Cause = Cause("code that the compiler fails on", .compilerFailure)

    static func name(_ name: String) -> Cause { Cause(name, .name) }

    static func compilerError(_ message: String) -> Cause {
        Cause("code that does not compile on Linux: " + message, .compilerError)
    }

    /// The cause for a member that `type` does not have. It does not blame Linux if the type is all the app's own.
    static func missing(_ member: String, of type: String, catalog: Catalog) -> Cause {
        catalog.provesAbsent(member, from: type)
            ? Cause("\(type).\(member), which no source file declares", .undeclaredMember) : .name("\(type).\(member)")
    }
}
