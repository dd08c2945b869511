/// Works out the parts of the report from the verdicts.
struct Analysis {
    typealias Declaration = (name: String, file: FileID)

    private let files: [AppFile]
    private let verdicts: Verdicts
    private let nameCounts: [String: Int]

    init(files: [AppFile], verdicts: Verdicts) {
        self.files = files
        self.verdicts = verdicts
        nameCounts = Dictionary(files.map { ($0.name, 1) }, uniquingKeysWith: +)
    }

    /// The types that are observable, or that are named as view models are. Fakes do not count.
    func viewModels(in members: [FileID]) -> [Declaration] {
        let heirs = Dictionary(grouping: verdicts.outlines.values.flatMap(\.inheritances), by: \.base.id)
        var pending = heirs.values.joined().filter { ["ObservableObject", "Observable"].contains($0.base.baseName) }
        var observable: Set<String> = []
        while let heir = pending.popLast()?.heir.id {
            if observable.insert(heir).inserted { pending += heirs[heir] ?? [] }
        }
        return members.filter { !files[$0].isFake && !isSuperseded($0) }.flatMap { file in
            (verdicts.outlines[file]?.models ?? [])
                .filter { observable.contains($0.id) || $0.name.hasSuffix("ViewModel") || $0.name.hasSuffix("VM") }
                .map { ($0.name, file) }
        }
    }

    func tests(in members: [FileID]) -> [Declaration] {
        members.filter { !isSuperseded($0) }.flatMap { file in (verdicts.outlines[file]?.tests ?? []).map { ($0, file) }
        }
    }

    func items(_ declarations: [Declaration]) -> [Report.Item] {
        let traces = traces(of: declarations.map(\.file))
        return declarations.map { name, file in
            guard let (chain, roots) = traces[file] else {
                return Report.Item(name: name, file: path(file), ported: true)
            }
            return Report.Item(
                name: name, file: path(file), ported: false, chain: chain.map(path),
                explanation: "\(name) \(sentence(chain))",
                causes: causes(of: roots).map(\.phrase).sorted())
        }
    }

    /// `viewModels` has a file once for each view model in it.
    func rankedCauses(blocking viewModels: [FileID]) -> [Report.RankedCause] {
        let traces = traces(of: viewModels)
        var frees: [Cause: Int] = [:]
        var blocks: [Cause: Int] = [:]
        var places: [Cause: Set<FileID>] = [:]
        for roots in viewModels.compactMap({ traces[$0]?.roots }) {
            let obstacles = causes(of: roots)
            for cause in obstacles {
                blocks[cause, default: 0] += 1
                if obstacles.count == 1 { frees[cause, default: 0] += 1 }
            }
            for root in roots {
                for cause in verdicts.causes[root] ?? [] { places[cause, default: []].insert(root) }
            }
        }
        return places.map { cause, files in
            Report.RankedCause(
                cause: cause.phrase, frees: frees[cause] ?? 0, blocks: blocks[cause] ?? 0,
                files: files.map(path).sorted())
        }.sorted { ($1.frees, $1.blocks, $0.cause, $0.files[0]) < ($0.frees, $0.blocks, $1.cause, $1.files[0]) }
    }

    /// A file that frees a view model lies on all its chains, and so on the shortest.
    func filesToFake(blocking viewModels: [FileID]) -> [Report.FileToFake] {
        let blocked = viewModels.filter { !verdicts.isKept($0) }
        return Set(traces(of: blocked).values.flatMap { $0.chain.dropFirst() }).map { faked in
            let stillOut = verdicts.leftOut(ifFaking: faked)
            return Report.FileToFake(file: path(faked), frees: blocked.count { $0 != faked && !stillOut.contains($0) })
        }.filter { $0.frees > 0 }.sorted { ($1.frees, $0.file) < ($0.frees, $1.file) }
    }

    var leftOutFiles: [Report.LeftOutFile] {
        verdicts.leftOut.sorted().map { file in
            Report.LeftOutFile(
                file: path(file), causes: (verdicts.causes[file] ?? []).map(\.phrase),
                needs: verdicts.needs[file].intersection(verdicts.leftOut).sorted().map(path))
        }
    }

    private func traces(of members: [FileID]) -> [FileID: (chain: [FileID], roots: [FileID])] {
        Dictionary(uniqueKeysWithValues: verdicts.leftOut.intersection(members).map { ($0, verdicts.trace($0)) })
    }

    private func causes(of roots: [FileID]) -> Set<Cause> { Set(roots.flatMap { verdicts.causes[$0] ?? [] }) }

    private func isSuperseded(_ file: FileID) -> Bool {
        verdicts.causes[file]?.contains { if case .isReplaced = $0 { true } else { false } } ?? false
    }

    private func sentence(_ chain: [FileID]) -> String {
        let phrases = (verdicts.causes[chain[chain.count - 1]] ?? []).map(\.phrase)
        let ending = "which " + phrases.prefix(3).joined(separator: " and ")
        guard chain.count > 1 else { return "is in \(shortName(chain[0])), \(ending)" }
        var links = chain.dropFirst().map { "needs \(shortName($0))" }
        if links.count > 8 {
            links.replaceSubrange(
                3..<links.count - 3, with: ["through \(links.count - 7) more files \(links[links.count - 4])"])
        }
        return links.joined(separator: ", which ") + ", " + ending
    }

    private func path(_ file: FileID) -> String { files[file].path.joined(separator: "/") }
    private func shortName(_ file: FileID) -> String {
        nameCounts[files[file].name] == 1 ? files[file].name : path(file)
    }
}
