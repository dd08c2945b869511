import Foundation

extension URL {
    var holdsPackage: Bool { FileManager.default.fileExists(atPath: path + "/Package.swift") }

    var parent: URL { following("..") }

    /// Where `path` leads from this folder. It may be absolute.
    func following(_ path: String) -> URL {
        var parts: [Substring] = []
        for part in (path.hasPrefix("/") ? path : self.path + "/" + path).split(separator: "/") where part != "." {
            if part == ".." { _ = parts.popLast() } else { parts.append(part) }
        }
        return URL(filePath: "/" + parts.joined(separator: "/"))
    }

    /// The file that a Mac would open, which ignores the case of letters, or nil if there is none.
    var onDisk: URL? {
        if exists { return self }
        guard let folder = parent.onDisk else { return nil }
        let wanted = lastPathComponent.lowercased()
        return (try? folder.names())?.first { $0.lowercased() == wanted }.map(folder.following)
            .flatMap { $0.exists ? $0 : nil }
    }

    func isInside(anyOf folders: [URL]) -> Bool {
        guard !folders.isEmpty else { return false }
        let own = path + "/"
        return folders.contains { own.hasPrefix($0.path + "/") }
    }

    /// The names in this folder, in order.
    func names() throws -> [String] {
        try reading { try FileManager.default.contentsOfDirectory(atPath: path).sorted() }
    }

    package func text() throws -> String {
        let data = try reading { try Data(contentsOf: self) }
        guard let text = String(data: data, encoding: .utf8) else { throw damage("it is not text in UTF-8") }
        return text
    }

    /// The lines of a file that people edit and merge.
    func lines() throws -> [String] {
        try refuseConflict()
        return try text().split(whereSeparator: \.isNewline).map(String.init)
    }

    /// Parses the file. If that fails, the refusal names the file and the cause.
    func parsed<Value>(as format: String, by parse: (Data) throws -> Value) throws -> Value {
        let data = try reading { try Data(contentsOf: self) }
        do {
            return try parse(data)
        } catch {
            try refuseConflict()
            // Foundation's own message is about XML. For the old style that Xcode writes, the cause is in an inner error.
            let info = (error as NSError).userInfo
            let inner = info["kCFPropertyListOldStyleParsingError"].flatMap {
                "\($0)".firstMatch(of: #/"(.*)" UserInfo/#)
            }
            let detail = inner.map { String($0.1) } ?? info[NSDebugDescriptionErrorKey] as? String
            throw damage("it is not \(format)" + (detail.map { " (\($0.trimmed.withoutSecrets))" } ?? ""))
        }
    }

    /// The dictionary in a property list.
    func propertyList() throws -> [String: Any] {
        let list = try parsed(as: "a property list") {
            try PropertyListSerialization.propertyList(from: $0, format: nil)
        }
        guard let entries = list as? [String: Any] else { throw damage("it does not hold a dictionary") }
        return entries
    }

    func damage(_ cause: String) -> Refusal { Refusal("\(path) is damaged: \(cause).".printable) }

    private func refuseConflict() throws {
        let lines = try text().split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        if let index = lines.firstIndex(where: { $0.hasPrefix("<<<<<<<") }) {
            throw Refusal("\(path.printable) has an unresolved merge conflict at line \(index + 1).")
        }
    }

    private func reading<Value>(_ read: () throws -> Value) throws -> Value {
        do {
            return try read()
        } catch {
            throw Refusal(describing: error)
        }
    }
}
