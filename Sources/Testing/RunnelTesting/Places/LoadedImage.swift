#if os(Linux)
import Foundation

/// This program, or one of its libraries, as it lies in memory.
struct LoadedImage {
    static let program: LoadedImage = LoadedImage(holding: UInt(bitPattern: #dsohandle))!
    /// Where the program's code and data lie.
    static let programsAddresses: Range<UInt> =
        program.start..<program.start + (program.segments.map { UInt($0.p_vaddr + $0.p_memsz) }.max() ?? 0)

    let start: UInt
    private let name: UInt

    init?(holding address: UInt) {
        // A `Dl_info` is four words, of which the first two are the file's name and its start.
        var info: [UInt] = [0, 0, 0, 0]
        guard dladdr(address, &info) != 0 else { return nil }
        (name, start) = (info[0], info[1])
    }

    var path: String? { UnsafePointer<CChar>(bitPattern: name).map { String(cString: $0) } }

    /// Where the variables lie that begin as zero, as a global or static one does until its first use.
    var variables: [Range<UInt>] {
        segments.map { start + UInt($0.p_vaddr + $0.p_filesz)..<start + UInt($0.p_vaddr + $0.p_memsz) }
    }

    private var segments: [Elf64_Phdr] {
        guard let file = UnsafeRawPointer(bitPattern: start) else { return [] }
        let header = file.load(as: Elf64_Ehdr.self)
        let first = (file + Int(header.e_phoff)).assumingMemoryBound(to: Elf64_Phdr.self)
        return UnsafeBufferPointer(start: first, count: Int(header.e_phnum)).filter { $0.p_type == PT_LOAD }
    }
}

private let dladdr: @convention(c) (UInt, UnsafeMutableRawPointer) -> Int32 = systemFunction("dladdr")

/// A function of glibc or of the Swift runtime that their modules leave out.
func systemFunction<Function>(_ name: String) -> Function {
    unsafeBitCast(dlsym(nil, name)!, to: Function.self)
}
#endif
