import Foundation

/// Why a database could not be read or written.
struct DatabaseProblem: Error {
    let reason: QueryFileError.Reason
    let cause: (any Error)?
}

/// An error that is only a sentence.
struct Explanation: LocalizedError {
    let errorDescription: String?

    init(_ sentence: String) {
        errorDescription = sentence
    }

    init(errno code: Int32) {
        self.init("The system reports \"\(String(cString: strerror(code)))\".")
    }
}

extension DatabaseProblem {
    static let newerFormat: DatabaseProblem = DatabaseProblem(.otherVersion, "A later release of Runnel wrote it.")

    init(_ reason: QueryFileError.Reason, _ sentence: String) {
        self.init(reason: reason, cause: Explanation(sentence))
    }

    /// An error that is already a problem keeps its own reason.
    init(_ reason: QueryFileError.Reason, _ error: any Error) {
        self = error as? DatabaseProblem ?? DatabaseProblem(reason: reason, cause: error)
    }
}
