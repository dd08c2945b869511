import Foundation

/// Why the tool cannot go on, in words for the user.
package struct Refusal: Error, Equatable {
    package let message: String

    package init(_ message: String) { self.message = message }

    /// Words any error. Foundation's own description of a file error names neither the file nor the cause.
    package init(describing error: any Error) {
        if let refusal = error as? Refusal {
            self = refusal
        } else if let error = error as? CocoaError, let path = error.filePath ?? error.url?.path {
            let cause = (error.underlying as? POSIXError).map { String(cString: strerror($0.code.rawValue)) + "." }
            let isReading = (CocoaError.fileReadUnknown.rawValue..<CocoaError.fileWriteUnknown.rawValue)
                .contains(error.errorCode)
            self.init(
                "\(path.printable) cannot be \(isReading ? "read" : "written"). \(cause ?? error.localizedDescription)")
        } else {
            self.init("\(error)".printable)
        }
    }
}
