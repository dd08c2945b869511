import Foundation

/// Opens and reads the text files that users name.
package enum TextFile {
    /// The whole text of a file or a pipe, in any encoding that `String(savedText:)` reads.
    ///
    /// - Parameters:
    ///   - path: The path as the user gave it. A leading `~` stands for the home folder.
    ///   - limit: The most bytes to accept. No more than one byte past it is ever read.
    package static func read(atPath path: String, limit: Int) throws(TextFileError) -> String {
        let file = try open(atPath: path)
        defer { try? file.close() }
        // A pipe has no size to ask for, so the limit is checked again on what was read.
        let size = (try? FileManager.default.attributesOfItem(atPath: expanding(path))[.size] as? Int) ?? 0
        guard size <= limit else { throw TextFileError(path: path, cause: .tooLarge(limit: limit)) }
        let bytes: Data
        do {
            bytes = try file.read(upToCount: limit + 1) ?? Data()
        } catch {
            throw TextFileError(path: path, cause: .unreadable(error.localizedDescription))
        }
        guard bytes.count <= limit else { throw TextFileError(path: path, cause: .tooLarge(limit: limit)) }
        return String(savedText: bytes)
    }

    /// Opens a file or a pipe, for reading it bit by bit through a ``LineDecoder``.
    package static func open(atPath path: String) throws(TextFileError) -> FileHandle {
        let fullPath = expanding(path)
        var isFolder: ObjCBool = false
        guard FileManager.default.fileExists(atPath: fullPath, isDirectory: &isFolder) else {
            throw TextFileError(path: path, cause: .missing)
        }
        guard !isFolder.boolValue else { throw TextFileError(path: path, cause: .folder) }
        guard FileManager.default.isReadableFile(atPath: fullPath) else {
            throw TextFileError(path: path, cause: .forbidden)
        }
        do {
            return try FileHandle(forReadingFrom: URL(fileURLWithPath: fullPath))
        } catch {
            throw TextFileError(path: path, cause: .unreadable(error.localizedDescription))
        }
    }

    private static func expanding(_ path: String) -> String {
        path.hasPrefix("~") ? NSString(string: path).expandingTildeInPath : path
    }
}

/// Why a file could not be read.
package struct TextFileError: LocalizedError, Equatable {
    package enum Cause: Equatable, Sendable {
        case missing, folder, forbidden
        case tooLarge(limit: Int)
        case unreadable(String)
    }

    package let path: String
    package let cause: Cause

    package var errorDescription: String? {
        switch cause {
        case .missing: "There is no file at “\(path)”."
        case .folder: "“\(path)” is a folder, not a file."
        case .forbidden: "You have no permission to read “\(path)”."
        case .tooLarge(let limit): "“\(path)” is larger than the limit of \(limit.byteCountText)."
        case .unreadable(let reason): "“\(path)” could not be read: \(reason)"
        }
    }
}
