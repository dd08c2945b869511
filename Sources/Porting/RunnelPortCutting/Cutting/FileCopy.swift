import RunnelPortProject
import RunnelPortRuntime

/// The copy of a file that the compiler sees: the file, the edits that prepared it, and the cuts that errors called for.
package struct FileCopy: Sendable {
    /// What a later run needs, to go on from these cuts.
    package struct Saved: Codable, Sendable {
        fileprivate let text: Fingerprint
        fileprivate let bodies: Bodies
        fileprivate let cuts: [Cut]
    }

    package let source: SourceFile
    /// Changes with anything that other files could depend on.
    package let interface: Fingerprint
    var cuts: CutSet
    private let prepared: [Edit]

    init(_ source: SourceFile, prepared: [Edit], cuts: [Cut]) {
        let (bodies, text) = (source.outline.bodies, source.text)
        self.source = source
        self.prepared = prepared
        self.cuts = CutSet(cuts)
        let edits = (prepared + cuts.flatMap(\.edits)).filter { !bodies.contain([$0]) }
        interface = Fingerprint(
            [bodies.interface.description]
                + edits.flatMap { [$0.text, String(decoding: text[$0.range].prefix(80), as: UTF8.self)] })
    }

    package var text: [UInt8] { EditedText(source.text, edits: edits.map(\.edit)).bytes }
    package var saved: Saved {
        Saved(text: Fingerprint(bytes: source.text), bodies: source.outline.bodies, cuts: cuts.all)
    }

    /// The cuts that other files could depend on.
    var interfaceCuts: [Cut] { cuts.all.filter { $0.kind != .entryPoint && !source.outline.bodies.contain($0.edits) } }

    /// The code that was made a trap or removed.
    package var traps: [(lines: ClosedRange<Int>, cause: Cause)] {
        let traps = liveCuts.filter {
            ![.spelling, .mark, .note, .entryPoint, .override].contains($0.kind) && !$0.edits.isEmpty
        }
        let lines = source.text.lines(in: source.text.indices)
        func line(_ offset: Int) -> Int { lines.partitionPoint { $0.upperBound >= offset } + 1 }
        return traps.sorted { $0.range.lowerBound < $1.range.lowerBound }.map {
            (line($0.range.lowerBound)...line($0.range.upperBound), $0.cause)
        }
    }

    /// Where the first fake in `range` begins, if there is one.
    func fake(in range: Range<Int>) -> Place? {
        prepared.lazy.filter { range.covers($0.range) }.compactMap { LineMap(Array($0.text.utf8)).start }.first { _ in
            true
        }
    }

    /// Where each error is in the file, and the cut that wrote what it is about, if one did.
    func origins(of errors: [Diagnostic]) -> [(offset: Int, cut: Cut?)] {
        let edits = edits
        let edited = EditedText(source.text, edits: edits.map(\.edit))
        let map = LineMap(edited.bytes)
        return errors.map { error in
            let (offset, edit) = edited.origin(of: map.offset(of: error.place, column: error.column) ?? 0)
            return (offset, edit.flatMap { edits[$0].cut })
        }
    }

    /// Takes over the cuts of an earlier run, whose file had the same interface. Returns whether it had the same bodies.
    mutating func restore(_ saved: Saved) -> Bool {
        if saved.text == Fingerprint(bytes: source.text) {
            cuts = CutSet(saved.cuts)
            return true
        }
        let bodies = source.outline.bodies
        cuts = CutSet(
            saved.cuts.filter { !saved.bodies.contain($0.edits) }.map { cut in
                var cut = cut
                cut.range = saved.bodies.move(cut.range, to: bodies)
                cut.edits = cut.edits.map { Edit(saved.bodies.move($0.range, to: bodies), $0.text) }
                return cut
            })
        return false
    }

    /// The cuts whose code the preparation did not replace.
    var liveCuts: [Cut] {
        let replaced = prepared.map(\.range).filter { !$0.isEmpty }
        return cuts.all.filter { cut in
            !replaced.contains { $0.covers(cut.range) && !cut.removes($0) } || cut.kind == .entryPoint
        }
    }

    /// All the edits. If a cut and the preparation edit the same code, the cut wins.
    private var edits: [(edit: Edit, cut: Cut?)] {
        let heading = prepared.prefix(1).map { ($0, Cut?.none) }
        return heading + liveCuts.flatMap { cut in cut.edits.map { ($0, cut) } }
            + prepared.dropFirst().map { ($0, nil) }
    }
}
