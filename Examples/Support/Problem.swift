import Foundation

/// An error that is nothing but a sentence for the user.
public struct Problem: LocalizedError, Equatable {
    public let message: String

    public init(_ message: String) {
        self.message = message
    }

    public var errorDescription: String? { message }
}
