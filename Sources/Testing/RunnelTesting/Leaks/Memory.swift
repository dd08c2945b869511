#if os(Linux)
import Foundation

/// Reads this process's memory by way of the kernel, so that a word that is no pointer cannot crash it.
package enum Memory {
    private static let file: Int32 = open("/proc/self/mem", O_RDONLY | O_CLOEXEC)

    /// Reads `count` numbers, or none if any of them is at a bad address.
    package static func read<Number: FixedWidthInteger & BitwiseCopyable>(_ count: Int, at address: UInt) -> [Number] {
        let size = count * MemoryLayout<Number>.size
        return [Number](unsafeUninitializedCapacity: count) { numbers, filled in
            filled = pread(file, numbers.baseAddress, size, off_t(bitPattern: address)) == size ? count : 0
        }
    }

    /// Follows one of the compiler's relative pointers, which is a distance from its own place, or 0 for none.
    static func relativePointer(at place: UInt) -> UInt? {
        guard let distance = (read(1, at: place) as [Int32]).first, distance != 0 else { return nil }
        return place &+ UInt(bitPattern: Int(distance))
    }
}
#endif
