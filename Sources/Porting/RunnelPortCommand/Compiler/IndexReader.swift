import Foundation

/// Reads the index that the compiler writes, through the toolchain's own libIndexStore.
struct IndexReader {
    private typealias Handle = UnsafeMutableRawPointer
    private typealias Visitor = @convention(c) (Handle, Handle) -> Bool
    /// The library's strings are a pointer and a length, as this structure of the system's is.
    private typealias Text = iovec

    private let symbolOfOccurrence, symbolOfRelation: @convention(c) (Handle) -> Handle
    private let rolesOfOccurrence, rolesOfRelation, propertiesOfSymbol: @convention(c) (Handle) -> UInt64
    private let nameOfSymbol, idOfSymbol: @convention(c) (Handle) -> Text
    private let kindOfSymbol: @convention(c) (Handle) -> UInt32
    private let occurrences, relations: @convention(c) (Handle, Handle, Visitor) -> Bool
    private let openRecord: @convention(c) (Handle, UnsafePointer<CChar>, Handle?) -> Handle?
    private let closeStore, closeRecord: @convention(c) (Handle) -> Void
    private let openStore: @convention(c) (UnsafePointer<CChar>, Handle?) -> Handle?
    private let place: @convention(c) (Handle, UnsafeMutablePointer<UInt32>, UnsafeMutablePointer<UInt32>) -> Void

    init() throws {
        struct Target: Decodable {
            struct Paths: Decodable { let runtimeResourcePath: String }
            let paths: Paths
        }
        let target: Target = try Invocation.answer(of: ["swiftc", "-print-target-info"])
        let path = target.paths.runtimeResourcePath + "/../libIndexStore.so"
        guard let library = dlopen(path, RTLD_LAZY) else { throw Refusal("The toolchain lacks \(path).") }
        func function<Function>(_ name: String) throws -> Function {
            guard let address = dlsym(library, "indexstore_" + name) else { throw Refusal("\(path) lacks \(name).") }
            return unsafeBitCast(address, to: Function.self)
        }
        symbolOfOccurrence = try function("occurrence_get_symbol")
        symbolOfRelation = try function("symbol_relation_get_symbol")
        rolesOfOccurrence = try function("occurrence_get_roles")
        rolesOfRelation = try function("symbol_relation_get_roles")
        propertiesOfSymbol = try function("symbol_get_properties")
        nameOfSymbol = try function("symbol_get_name")
        idOfSymbol = try function("symbol_get_usr")
        kindOfSymbol = try function("symbol_get_kind")
        occurrences = try function("record_reader_occurrences_apply_f")
        relations = try function("occurrence_relations_apply_f")
        openRecord = try function("record_reader_create")
        closeStore = try function("store_dispose")
        closeRecord = try function("record_reader_dispose")
        openStore = try function("store_create")
        place = try function("occurrence_get_line_col")
    }

    /// Calls `body` with the name and the occurrences of each file in the index, if there is an index.
    func read(_ folder: URL, _ body: (String, [Occurrence]) -> Void) {
        guard folder.exists, let store = openStore(folder.path, nil) else { return }
        defer { closeStore(store) }
        // A type check has no output to name each file's unit by, so the units overwrite one another. The records are all
        // there, as records/AB/Name.swift-HASH.
        for path in FileManager.default.subpaths(atPath: folder.path) ?? [] {
            let name = URL(filePath: path).lastPathComponent
            guard let dash = name.lastIndex(of: "-"), name[..<dash].hasSuffix(".swift"),
                let record = openRecord(store, name, nil)
            else { continue }
            defer { closeRecord(record) }
            body(String(name[..<dash]), map(occurrences, of: record, occurrence))
        }
    }

    private func occurrence(_ handle: Handle) -> Occurrence {
        var (line, column): (UInt32, UInt32) = (0, 0)
        place(handle, &line, &column)
        return Occurrence(
            symbol: symbol(symbolOfOccurrence(handle)), roles: .init(rawValue: rolesOfOccurrence(handle)),
            line: Int(line),
            relations: map(relations, of: handle) {
                (.init(rawValue: rolesOfRelation($0)), symbol(symbolOfRelation($0)))
            })
    }

    private func symbol(_ handle: Handle) -> Occurrence.Symbol {
        Occurrence.Symbol(
            id: String(idOfSymbol(handle)), name: String(nameOfSymbol(handle)),
            kind: .init(rawValue: kindOfSymbol(handle)) ?? .other, isUnitTest: propertiesOfSymbol(handle) & 1 << 3 != 0)
    }

    /// The library lends each element to a callback, and it is valid only there.
    private func map<Element>(
        _ iterate: @convention(c) (Handle, Handle, Visitor) -> Bool, of owner: Handle,
        _ transform: @escaping (Handle) -> Element
    ) -> [Element] {
        var elements: [Element] = []
        var visit: (Handle) -> Void = { elements.append(transform($0)) }
        withUnsafeMutablePointer(to: &visit) {
            _ = iterate(owner, $0) { visit, element in
                visit.assumingMemoryBound(to: ((Handle) -> Void).self).pointee(element)
                return true
            }
        }
        return elements
    }
}

extension String {
    fileprivate init(_ text: iovec) {
        self.init(decoding: UnsafeRawBufferPointer(start: text.iov_base, count: text.iov_len), as: UTF8.self)
    }
}
