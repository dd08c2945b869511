/// What a user types to log in. The password stays out of every description, dump and debugger summary.
public struct Credentials: Equatable, Sendable, Encodable {
    let username: String
    let password: String
}

extension Credentials: CustomStringConvertible, CustomReflectable {
    public var description: String { "Credentials(username: \(username))" }

    public var customMirror: Mirror { Mirror(self, children: ["username": username]) }
}

/// Someone who has logged in.
public struct Account: Equatable, Sendable {
    /// What to call them.
    let name: String
}
