/// What a user types to log in. The password stays out of every description, dump and debugger summary.
package struct Credentials: Equatable, Sendable, Encodable {
    package let username: String
    package let password: String

    package init(username: String, password: String) {
        self.username = username
        self.password = password
    }
}

extension Credentials: CustomStringConvertible, CustomReflectable {
    package var description: String { "Credentials(username: \(username))" }

    package var customMirror: Mirror { Mirror(self, children: ["username": username]) }
}

/// Someone who has logged in.
package struct Account: Equatable, Sendable {
    /// What to call them.
    package let name: String

    package init(name: String) {
        self.name = name
    }
}
