#if os(Linux)
import Foundation
import Testing

@testable import RunnelTesting

/// Which types a leak report meets depends on all that the process has done, so these tests go through every one.
@Suite struct HeapTests {
    /// The contents of one section of the program and of each Swift library. `word` is its place in the runtime's table.
    private func sections(at word: Int) -> [Range<UInt>] {
        typealias Visit = @convention(c) (UnsafePointer<UInt>, UnsafeMutableRawPointer) -> Bool
        let enumerate: @convention(c) (Visit, UnsafeMutableRawPointer) -> Void =
            systemFunction("swift_enumerateAllMetadataSections")
        var tables: [UnsafePointer<UInt>] = []
        withUnsafeMutablePointer(to: &tables) { tables in
            let visit: Visit = { table, all in
                all.assumingMemoryBound(to: [UnsafePointer<UInt>].self).pointee.append(table)
                return true
            }
            enumerate(visit, tables)
        }
        return tables.map { $0[word]..<$0[word] + $0[word + 1] }
    }

    @Test func everyClassCanBeDescribed() {
        var names: Set<String> = []
        for record in sections(at: 8).flatMap({ stride(from: $0.lowerBound, to: $0.upperBound, by: 4) }) {
            // The low bits of a record say that it is indirect, and those of a descriptor that it is a plain class.
            guard let descriptor = Memory.relativePointer(at: record), descriptor & 3 == 0,
                (Memory.read(1, at: descriptor) as [UInt32])[0] & 0x9F == 16,
                let accessor = Memory.relativePointer(at: descriptor + 12)
            else { continue }
            let metadata = unsafeBitCast(accessor, to: (@convention(c) (Int) -> UnsafeRawPointer).self)(0)
            // A class of Core Foundation has another kind of metadata, which no block of the heap points to.
            guard metadata.load(as: Int.self) == 0 else { continue }
            names.insert(HeapClass(unsafeBitCast(metadata, to: Any.Type.self)).name)
        }
        #expect(names.isSuperset(of: ["DispatchWorkItem", "Timer", "Simulation"]))
    }

    @Test func everyClosureCanBeDescribed() {
        var complete = 0
        for section in sections(at: 24) {
            var description = section.lowerBound
            while description < section.upperBound {
                if Captures(describedAt: description, startingAt: 16).isComplete { complete += 1 }
                let counts: [UInt32] = Memory.read(2, at: description)
                description += UInt(12 + 4 * counts[0] + 8 * counts[1])
            }
        }
        #expect(complete > 100)
    }

    /// Whether the runtime would crash on this array's element depends on memory that it never set.
    @Test func noTypeIsMadeFromACBlock() {
        final class Relay<Value> { var pending: [Value?]? }
        let types: [Any.Type] = [Relay<Int>.self, Relay<@convention(block) () -> Void>.self]
        let properties = types.map { StoredProperty.all(inClass: unsafeBitCast($0, to: UnsafePointer<UInt>.self)) }
        #expect(properties.map { $0?.map(\.layout?.size) } == [[8], [nil]])
    }

    /// The indices of the words of `value` that count as references.
    private func references<Value>(in value: Value) -> [Int] {
        var words = [UInt](repeating: 0, count: MemoryLayout<Value>.stride / 8)
        withUnsafeBytes(of: value) { bytes in words.withUnsafeMutableBytes { $0.copyMemory(from: bytes) } }
        let layout = ValueLayout(ofType: unsafeBitCast(Value.self as Any.Type, to: UInt.self))
        return withExtendedLifetime(value) { words.indices.filter { layout.mayOwn($0, of: words, from: 0) } }
    }

    @Test func theSpareRoomOfAValueHoldsNoReference() {
        typealias Outcome = Result<(Int, NSObject, NSObject), any Error>
        let object = NSObject()
        let found = [
            references(in: Outcome.success((1, object, object))), references(in: Outcome.failure(CancellationError())),
            references(in: object as Any), references(in: 1 as Any), references(in: Any?.none),
            references(in: [1] as any Sequence<Int>), references(in: (object, object, object, object) as Any),
        ]
        #expect(found == [[1, 2], [0], [0], [], [], [0], [0]])
    }

    /// Each would-be block has a size, and points to two words that open the metadata of a closure or of a class.
    @Test(arguments: [[0, 0x400], [HeapClass.valueWitnesses, 0]])
    func numbersThatLookLikeATypeAreNotOne(opening: [UInt]) {
        var words = [32, 0] + opening + [UInt](repeating: 0, count: 8)
        let kind = words.withUnsafeMutableBufferPointer { words in
            let start = UInt(bitPattern: words.baseAddress)
            words[1] = start + 24
            return Heap().block(at: start + 8)?.kind
        }
        #expect(kind.map { "\($0)" } == "unknown")
    }
}
#endif
