import Foundation

/// Decides who may log in.
public protocol Authenticator: Sendable {
    /// A line for the form that says what to type or where it goes.
    var hint: String { get }

    /// - Throws: ``LoginRejection`` for wrong credentials, and another error if they could not be checked.
    func logIn(with credentials: Credentials) async throws -> Account
}

/// The credentials were checked, and are wrong. It does not say which half, so user names cannot be guessed at.
struct LoginRejection: LocalizedError, Equatable {
    var errorDescription: String? { "Wrong user name or password." }
}
