import Foundation

/// Opens and reads the text files that users name.
public enum TextFile {
    /// The whole text of a file or a pipe, in any encoding that `String(savedText:)` reads.
    ///
    /// - Parameters:
    ///   - path: The path as the user gave it. A leading `~` stands for the home folder.
    ///   - limit: The most bytes to accept. No more than one byte past it is ever read.
    public static func read(atPath path: String, limit: Int) throws -> String {
        let file = try open(atPath: path)
        defer { try? file.close() }
        let bytes = try file.read(upToCount: limit + 1) ?? Data()
        guard bytes.count <= limit else {
            throw Problem("“\(path)” is larger than the limit of \(limit.byteCountText).")
        }
        return String(savedText: bytes)
    }

    /// Opens a file or a pipe, for reading it bit by bit through a ``LineDecoder``.
    public static func open(atPath path: String) throws -> FileHandle {
        let fullPath = path.hasPrefix("~") ? NSString(string: path).expandingTildeInPath : path
        var isFolder: ObjCBool = false
        guard FileManager.default.fileExists(atPath: fullPath, isDirectory: &isFolder) else {
            throw Problem("There is no file at “\(path)”.")
        }
        guard !isFolder.boolValue else { throw Problem("“\(path)” is a folder, not a file.") }
        guard FileManager.default.isReadableFile(atPath: fullPath) else {
            throw Problem("You have no permission to read “\(path)”.")
        }
        return try FileHandle(forReadingFrom: URL(fileURLWithPath: fullPath))
    }
}
