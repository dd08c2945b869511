import Foundation
import RunnelPortProject
import RunnelPortRuntime
import SwiftSyntax

/// Cuts a module's copies until they compile. It is given the compiler's errors, and runs nothing itself.
package struct ModuleCutter: Sendable {
    /// What a later run needs, to go on from here.
    package struct Saved: Codable, Sendable {
        fileprivate let files: [FileCopy.Saved]
        fileprivate let placeholders: MissingTypes.Saved

        /// Whether the saved placeholders are still right. An edit to a later module can change the shape that one
        /// needs.
        package func suits(_ catalog: Catalog) -> Bool {
            placeholders.placeholders.allSatisfy { $0 == Placeholder($0.path, in: $0.module, catalog: catalog) }
        }
    }

    /// What a round of cuts changed.
    package struct Changes {
        package var files: Set<Int> = []
        /// Whether other files could depend on the changes.
        package var reachInterface: Bool = false
    }

    package private(set) var files: [FileCopy]
    package private(set) var missingTypes: MissingTypes
    private let upstreamGaps: Gaps
    private let catalog: Catalog
    private let reach: Reach
    private let rivals: Rivals
    private var searched: GapFinder.Targets = GapFinder.Targets(in: Gaps())

    /// - Parameters:
    ///   - files: The copies.
    ///   - missingTypes: The module's placeholders, of which there are none yet.
    ///   - upstreamGaps: The gaps of the modules that it imports.
    ///   - catalog: The outlines of the whole app.
    ///   - upstream: The files of the modules that it imports.
    package init(
        files: [FileCopy], missingTypes: MissingTypes, upstreamGaps: Gaps, catalog: Catalog, upstream: [SourceFile]
    ) {
        self.files = files
        self.missingTypes = missingTypes
        self.upstreamGaps = upstreamGaps
        self.catalog = catalog
        reach = Reach(upstream: upstream, catalog: catalog)
        rivals = Rivals(in: files.map(\.source), upstream: upstream, catalog: catalog)
    }

    package var saved: Saved { Saved(files: files.map(\.saved), placeholders: missingTypes.saved) }

    package var gaps: Gaps {
        var gaps = upstreamGaps
        missingTypes.apply(to: &gaps)
        for loss in files.flatMap(\.liveCuts).flatMap(\.losses) + rivals.losses(in: gaps, reach: reach) {
            gaps.add(loss)
        }
        return gaps
    }

    /// Makes the cuts that the gaps upstream call for.
    package mutating func begin() { searchForGaps() }

    /// Goes on from an earlier run with the same interface.
    package mutating func restore(_ saved: Saved) {
        missingTypes.saved = saved.placeholders
        let changed = Set(files.indices.filter { !files[$0].restore(saved.files[$0]) })
        let gaps = gaps
        searched = GapFinder.Targets(in: gaps)
        for index in changed { search(index, for: gaps) }
    }

    /// Makes the narrowest cuts that could mend `errors`, and wider ones where those have been tried.
    package mutating func repair(_ errors: [Diagnostic]) throws -> Changes {
        let before = files
        let gaps = gaps
        // Of several errors in one statement, the first gives the cause.
        let sites = locate(errors.filter(\.namesWhatIsMissing) + errors.filter { !$0.namesWhatIsMissing })
        let addedTypes = missingTypes.update(for: sites, errors: errors, gaps: gaps, catalog: catalog)

        // An error may be only a consequence of another. So the errors of a stage are repaired only when those of the
        // earlier stages are gone.
        let stage = addedTypes ? .certain : max(.signature, sites.map(\.stage).min() ?? .signature)
        let ready = sites.filter {
            $0.stage <= stage && !files[$0.file].source.isFake
                && (!addedTypes || !$0.isAboutAMissingType || missingTypes.unqualifying($0, catalog: catalog) != nil)
        }
        for (file, sites) in Dictionary(grouping: ready, by: \.file) {
            var made: Set<Cut.ID> = []
            let options = try sites.map { try self.cuts(for: $0, gaps: gaps) }
            files[file].cuts.add(options.flatMap { $0.first.map { made.insert($0.id).inserted } == true ? $0 : [] })
        }
        searchForGaps()

        let changed = files.indices.filter { files[$0].cuts.all != before[$0].cuts.all }
        if changed.isEmpty && !addedTypes {
            let own = Set(files.filter { !$0.source.isFake }.map(\.source.path) + [MissingTypes.path])
            let inFakes = errors.filter { !own.contains($0.place.file) }
            let heading = inFakes.isEmpty ? "No cut mends these errors." : "A fake does not compile."
            throw Refusal(
                ([heading] + (inFakes.isEmpty ? errors : inFakes).prefix(10).map(\.text.printable)).joined(
                    separator: "\n"))
        }
        return Changes(
            files: Set(changed),
            reachInterface: addedTypes || changed.contains { files[$0].interfaceCuts != before[$0].interfaceCuts })
    }

    /// The last resort, for a file that fails with no error that can be placed.
    package mutating func trapAllBodies(in index: Int) -> Bool {
        let cause = Cause.compilerFailure
        let cuts = files[index].source.tree.declarations.filter { !$0.bodies.isEmpty }.map { declaration in
            Cut(.body, declaration, cause: cause, declaration.bodies.map { Edit($0, " \(Call.trap(cause)) ") })
        }
        defer { files[index].cuts.add(cuts) }
        return cuts.contains { files[index].cuts.areUntried([$0]) }
    }

    private func locate(_ errors: [Diagnostic]) -> [ErrorSite] {
        let grouped = Dictionary(grouping: errors, by: \.place.file)
        return files.indices.flatMap { index -> [ErrorSite] in
            guard let errors = grouped[files[index].source.path] else { return [] }
            let tree = files[index].source.tree
            return zip(errors, files[index].origins(of: errors)).map { error, origin in
                let token = tree.token(at: AbsolutePosition(utf8Offset: origin.offset)) ?? tree.endOfFileToken
                return ErrorSite(error: error, file: index, token: token, writer: origin.cut)
            }
        }
    }

    private mutating func cuts(for site: ErrorSite, gaps: Gaps) throws -> [Cut] {
        if let cut = site.writer, [.witness, .mark, .entryPoint].contains(cut.kind) {
            files[site.file].cuts.withdraw(
                cut, losing: cut.kind == .mark ? [.everywhere(qualification: cut.detail)] : [])
            return []
        }
        if let cut = site.writer, cut.kind == .override, let owner = site.token.owner {
            files[site.file].cuts.withdraw(cut, losing: [])
            return [Cut(marking: owner, cut.cause.text, cause: cut.cause, traps: true)]
        }
        let file = files[site.file]
        if let option = missingTypes.unqualifying(site, catalog: catalog), file.cuts.areUntried(option) {
            return option
        }
        let repair = Repair(
            site.error, at: site.token, gaps: gaps, catalog: catalog, reach: reach)
        let cuts = repair.options.first(where: file.cuts.areUntried) ?? []
        if let cut = cuts.first, cut.kind == .body, let fake = file.fake(in: cut.range) {
            throw Refusal(
                "A fake does not compile.\n" + "\(fake.file):\(fake.line): error: \(site.error.plainMessage)".printable)
        }
        return cuts
    }

    private mutating func searchForGaps() {
        let gaps = gaps
        let isWorthSearching = GapFinder.Targets(in: gaps).filter(leavingOut: searched, catalog: catalog)
        searched = GapFinder.Targets(in: gaps)
        for index in files.indices where isWorthSearching(files[index].source.outline) { search(index, for: gaps) }
    }

    private mutating func search(_ index: Int, for gaps: Gaps) {
        guard !files[index].source.isFake else { return }
        let finder = GapFinder(gaps, catalog: catalog)
        finder.walk(files[index].source.tree)
        files[index].cuts.add(finder.cuts)
    }
}
