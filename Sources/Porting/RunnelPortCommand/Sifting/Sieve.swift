/// Asks the compiler which files can be kept.
///
/// Taking out the files that fail, round after round, would need a round for each link of a chain, and would show only
/// the first thing in each file's way. So a module is first surveyed whole, failing files included. Its errors are then
/// those that Linux causes, and its index says who needs whom. Further rounds catch the little that this misses.
struct Sieve {
    private(set) var verdicts: Verdicts
    private let files: [AppFile]
    private let compiler: Compiler
    private let progress: ProgressLog

    init(files: [AppFile], compiler: Compiler, progress: ProgressLog) {
        self.files = files
        self.compiler = compiler
        self.progress = progress
        verdicts = Verdicts(fileCount: files.count)
    }

    /// The modules that `module` depends on must have been sifted.
    mutating func sift(_ module: Module) throws {
        for file in module.files where files[file].name.lowercased() == "main.swift" {
            verdicts.leaveOut(file, because: [.isEntryPoint])
        }
        while try !survey(module) {}
        repeat {
            progress.begin("Compiling the \(counted(kept(of: module).count, "file")) that \(module.name) has left")
        } while try !accepts(compiler.emit(kept(of: module), of: module))
    }

    /// Whether a build succeeded. If not, the files at fault are left out.
    mutating func accepts(_ build: Invocation) throws -> Bool {
        if build.succeeded { return true }
        let before = verdicts.keptCount
        verdicts.judge(compiler.errors(in: build).filter { verdicts.isKept($0.file) })
        guard verdicts.keptCount < before else { throw build.refusal(Self.untraced) }
        return false
    }

    private static let untraced: String =
        "The compiler failed, and named none of the app's files. --exclude passes over a file."

    private func kept(of module: Module) -> [FileID] { module.files.filter(verdicts.isKept) }

    /// Returns false if files had to go that spoil the answer for the others, and the survey must be made again.
    private mutating func survey(_ module: Module) throws -> Bool {
        let members = kept(of: module)
        progress.begin("Surveying \(counted(members.count, "file")) of \(module.name)")
        let (result, outlines) = try compiler.survey(members, of: module)
        let errors = compiler.errors(in: result)
        if outlines.isEmpty, !result.succeeded {
            let fatal = errors.last {
                $0.message == Diagnostic.crashMessage || $0.message.hasPrefix("error opening input")
            }
            guard let fatal else { return try accepts(result) }
            verdicts.leaveOut(fatal.file, because: [.fails(fatal.message, line: fatal.line)])
            return false
        }
        verdicts.note(outlines)
        for error in errors { settleClash(error) }
        guard kept(of: module) == members else { return false }
        verdicts.connect(outlines)
        verdicts.judge(errors)
        return true
    }

    /// Of two files that declare the same thing, a fake stays, or else the shorter name, since a copy's is longer.
    private mutating func settleClash(_ error: Diagnostic) {
        guard let earlier = error.earlierDeclaration, verdicts.isKept(earlier), verdicts.isKept(error.file) else {
            return
        }
        func rank(_ file: FileID) -> (Int, Int, FileID) { (files[file].isFake ? 0 : 1, files[file].name.count, file) }
        let (winner, loser) = rank(earlier) < rank(error.file) ? (earlier, error.file) : (error.file, earlier)
        let name = files[winner].path.joined(separator: "/")
        let cause: Cause =
            files[winner].isFake && !files[loser].isFake
            ? .isReplaced(by: name) : .repeats(error.quoted.first ?? "the same", from: name)
        verdicts.leaveOut(loser, because: [cause])
    }
}
