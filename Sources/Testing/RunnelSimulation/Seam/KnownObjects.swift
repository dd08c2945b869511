#if os(Linux)
import Runnel

/// The addresses of simulated objects that outlive their simulation, so that any thread may ask whether one is simulated.
struct KnownObjects: Sendable {
    private let addresses: Locked<Set<UInt>> = Locked([])
    /// Tells the seam whether there are any, so that it can skip the hook while there are none.
    private let didChange: @Sendable (Bool) -> Void

    init(didChange: @escaping @Sendable (_ hasAny: Bool) -> Void) {
        self.didChange = didChange
    }

    subscript(object: Pointer) -> Bool {
        get { addresses.withLock { $0.contains(UInt(bitPattern: object)) } }
        nonmutating set {
            addresses.withLock { addresses in
                if newValue {
                    addresses.insert(UInt(bitPattern: object))
                } else {
                    addresses.remove(UInt(bitPattern: object))
                }
                didChange(!addresses.isEmpty)
            }
        }
    }
}
#endif
