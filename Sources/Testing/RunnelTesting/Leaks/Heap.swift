#if os(Linux)
import Foundation

/// The blocks of the heap, and the references in them, as glibc and the Swift ABI lay them out. It changes nothing.
///
/// Any word that points at a block counts as a reference, unless it is known to be none: the allocator's rounding, the
/// unused part of a collection or of a task's frames, and a value that keeps nothing alive.
final class Heap {
    enum Kind {
        case object(HeapClass)
        /// What a closure has captured, or a box.
        case captures(Captures)
        /// The same, for a closure that was passed to C.
        case cBlock
        case task
        /// More frames of a task.
        case frames
        /// Memory that C allocated, or that has been freed.
        case unknown
    }

    struct Block {
        let address: UInt
        let size: Int
        let kind: Kind

        /// A large block that C allocated is taken for a buffer of bytes.
        var mayHoldReferences: Bool {
            switch kind {
            case .object(let type): type.contents != .noReferences
            case .unknown: size < 1_024
            default: true
            }
        }
    }

    struct Reference {
        let target: UInt
        let offset: Int
        /// The word before it. If the target is what a closure has captured, this is the closure's function.
        let function: UInt
    }

    /// Whether the heap has the layout that this type expects. It does not under a sanitizer or another allocator.
    static let isReadable: Bool = {
        let object = NSObject()
        return withExtendedLifetime(object) {
            let block = Heap().block(at: UInt(bitPattern: ObjectIdentifier(object)))
            guard let block, case .object(let found) = block.kind else { return false }
            return found.type == NSObject.self && block.size == usableSize(block.address)
        }
    }()

    private static let largestBlock: Int = 1 << 19
    /// An enum keeps its case in the other bits.
    static let addressBits: UInt = 0x00FF_FFFF_FFFF_FFF8
    private static let cBlockType: UInt = UInt(bitPattern: dlsym(nil, "_NSConcreteMallocBlock"))
    private static let framesType: UInt? = dlsym(nil, "_swift_concurrency_debug_asyncTaskSlabMetadata")?.load(
        as: UInt.self)

    /// The first word of a block says what it is.
    private var kinds: [UInt: Kind] = [:]

    func block(at address: UInt) -> Block? {
        let words: [UInt] = Memory.read(2, at: address &- 8)
        guard words.count == 2, words[0] < Self.largestBlock else { return nil }
        let size = Int(words[0] & ~7) - 8
        guard size >= 24, size % 16 == 8 else { return nil }
        let kind = kinds[words[1]] ?? kind(ofType: words[1])
        kinds[words[1]] = kind
        return Block(address: address, size: size, kind: kind)
    }

    func references(in block: Block) -> [Reference] {
        let words: [UInt] = Memory.read(block.size / 8, at: block.address)
        guard !words.isEmpty else { return [] }
        if case .object(let type) = block.kind {
            return type.regions(in: words, at: block.address).flatMap { region in
                references(among: words, in: region.words).filter { region.mayOwn($0.offset / 8) }
            }
        }
        let all = references(among: words, in: wordsInUse(of: block, words))
        guard case .captures(let captures) = block.kind else { return all }
        return all.filter { captures.placed.mayOwn($0.offset / 8, of: words) }
    }

    /// The references that the program's global and static variables hold.
    var globalReferences: [Reference] {
        LoadedImage.program.variables.flatMap { range in
            let words: [UInt] = Memory.read(range.count / 8, at: range.lowerBound & ~7)
            return references(among: words, in: words.indices)
        }
    }

    private func references(among words: [UInt], in range: Range<Int>) -> [Reference] {
        var (found, index): ([Reference], Int) = ([], range.lowerBound)
        let end = min(range.upperBound, words.count)
        // A `for` takes ten times as long in a debug build.
        while index < end {
            let target = words[index] & Self.addressBits
            if target > 0xFFFF, target < 1 << 48, target & 15 == 0 {
                let function = index == 0 ? 0 : words[index - 1] & (Self.addressBits | 7)
                found.append(Reference(target: target, offset: index * 8, function: function))
            }
            index += 1
        }
        return found
    }

    private func wordsInUse(of block: Block, _ words: [UInt]) -> Range<Int> {
        switch block.kind {
        case .task, .frames:
            // A task's first frames lie at its end. They open with four words, of which the third says how many follow.
            guard let start = words.dropLast(2).firstIndex(where: { $0 == Self.framesType }) else {
                return words.indices
            }
            return 0..<start + 4 + Int(words[start + 2] >> 32) / 8
        case .cBlock:
            // Its fourth word leads to its size.
            let size = words.count > 3 ? (Memory.read(2, at: words[3]) as [Int]).last : nil
            return 0..<max(size ?? 0, 0) / 8
        case .captures(let captures) where captures.isComplete:
            return 0..<captures.knownSize / 8
        case .object, .captures, .unknown:
            return words.indices
        }
    }

    private func kind(ofType type: UInt) -> Kind {
        if type == Self.cBlockType { return .cBlock }
        if type == Self.framesType { return .frames }
        // These are the type's value witnesses, its kind, and for captures, their offset and their description. A class
        // has its descriptor last. Other data can look the same, but does not lie where the compiler puts these.
        let words: [UInt] = Memory.read(7, at: type &- 8)
        guard !words.isEmpty else { return .unknown }
        switch words[1] {
        case 0 where words[0] == HeapClass.valueWitnesses && LoadedImage(holding: words[6]) != nil:
            return .object(HeapClass(unsafeBitCast(type, to: Any.Type.self)))
        case 0x400 where words[0] == 0 && LoadedImage(holding: type) != nil:
            return .captures(Captures(describedAt: words[3], startingAt: Int(words[2] & 0xFFFF)))
        case 0x500, 0x501: return .captures(Captures())
        case 0x502: return .task
        default: return .unknown
        }
    }
}

private let usableSize: @convention(c) (UInt) -> Int = systemFunction("malloc_usable_size")
#endif
