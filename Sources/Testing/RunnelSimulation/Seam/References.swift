#if os(Linux)
import CRunnelSeam

typealias Pointer = UnsafeMutableRawPointer

/// A copy of a C block.
final class Block {
    let pointer: Pointer

    init(copying block: Pointer) {
        pointer = system__Block_copy(block)
    }

    deinit {
        system__Block_release(pointer)
    }

    func callAsFunction() {
        withExtendedLifetime(self) { seam_call(pointer, 0) }
    }
}

/// A reference to an object of libdispatch.
final class Retained {
    let pointer: Pointer
    /// libdispatch counts a program's references apart from its own. Once the program's last has gone, as for a queue
    /// that only a source holds, no more of that kind may be taken. The internal kind is then used, which keeps only
    /// the memory alive.
    private let isProgramsKind: Bool

    init(_ object: Pointer, keepsItWorking: Bool = true) {
        pointer = object
        isProgramsKind = keepsItWorking && seam_references(object) != 0
        if isProgramsKind { system_dispatch_retain(object) } else { system__os_object_retain_internal(object) }
    }

    deinit {
        // The last reference may go while the user's code is running, and must not be taken for the user's.
        outside { isProgramsKind ? system_dispatch_release(pointer) : system__os_object_release_internal(pointer) }
    }
}
#endif
