import RunnelPortProject
import SwiftSyntax

/// The parts of a file that no other file depends on.
struct Bodies: Codable, Sendable {
    /// Changes with all the rest of the file.
    private(set) var interface: Fingerprint = Fingerprint()
    /// The bytes of each body, in order.
    private let ranges: [Range<Int>]

    init(of declarations: [DeclSyntax], in text: [UInt8]) {
        ranges = declarations.filter(\.hasPrivateBodies).flatMap(\.bodies)
        var position = 0
        for body in ranges {
            interface.add(text[position..<body.lowerBound])
            // An observer that reads the old value is called in another way.
            if Array(text[body]).includes("oldValue") { interface.add([1]) }
            position = body.upperBound
        }
        interface.add(text[position...])
    }

    /// Whether one body has all of `edits`.
    func contain(_ edits: [Edit]) -> Bool {
        guard let first = edits.first?.range else { return false }
        let index = ranges.partitionPoint { $0.upperBound >= first.lowerBound }
        return index < ranges.count && edits.allSatisfy { ranges[index].covers($0.range) }
    }

    /// Where a range that is not inside a body lies in a later text with the same interface.
    func move(_ range: Range<Int>, to later: Bodies) -> Range<Int> {
        func move(_ offset: Int, isEnd: Bool) -> Int {
            let count = ranges.partitionPoint { $0.upperBound > offset || ($0.lowerBound == offset && !isEnd) }
            return count == 0 ? offset : offset + later.ranges[count - 1].upperBound - ranges[count - 1].upperBound
        }
        return move(range.lowerBound, isEnd: false)..<move(range.upperBound, isEnd: true)
    }
}

extension Range {
    func covers(_ other: Range) -> Bool { lowerBound <= other.lowerBound && other.upperBound <= upperBound }
}

extension DeclSyntax {
    /// Whether no other file is compiled from its bodies, or from the type that they return.
    fileprivate var hasPrivateBodies: Bool {
        !attributes.has("inlinable", "_alwaysEmitIntoClient", "_transparent", "backDeployed")
            && resultType?.tokens(viewMode: .sourceAccurate).contains { $0.tokenKind == .keyword(.some) } != true
    }
}
