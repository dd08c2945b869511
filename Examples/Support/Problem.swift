import Foundation

/// An error that is nothing but a sentence for the user.
package struct Problem: LocalizedError, Equatable {
    package let message: String

    package init(_ message: String) {
        self.message = message
    }

    package var errorDescription: String? { message }
}
