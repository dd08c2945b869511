import Foundation

/// An error that is nothing but a sentence for the user.
public struct Problem: LocalizedError, Equatable {
    public let message: String
    /// Whether the request failed because of the network, so that it may work if it is sent again later.
    public let isUnreachable: Bool

    public init(_ message: String, isUnreachable: Bool = false) {
        self.message = message
        self.isUnreachable = isUnreachable
    }

    public var errorDescription: String? { message }
}
