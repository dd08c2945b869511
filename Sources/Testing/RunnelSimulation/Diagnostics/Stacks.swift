#if os(Linux)
import CRunnelSeam
import RunnelTesting

extension SourcePlace {
    fileprivate static let mostFrames: Int = 128

    /// The caller's stack, by its frame pointers. That is far quicker than unwinding, and goes on past the helpers in
    /// which Swift releases values.
    static func ofCaller() -> SourcePlace {
        withUnsafeTemporaryAllocation(of: UInt.self, capacity: mostFrames) { stack in
            let count = seam_copy_stack(stack.baseAddress!, nil, stack.count)
            return SourcePlace(addresses: Array(UnsafeBufferPointer(start: stack.baseAddress, count: count)))
        }
    }

    /// The `await`s that a suspended task will return from.
    init(whereTaskResumes task: Pointer) {
        let awaits = Self.asyncFrames(from: UInt(bitPattern: seam_task_frame(task))).map(\.returnAddress)
        self.init(addresses: [seam_task_resumption(task)] + awaits)
    }

    /// The chain of async frames that begins at `first`. It reads through the kernel, so a word that is no frame cannot
    /// crash it.
    fileprivate static func asyncFrames(from first: UInt) -> [(address: UInt, returnAddress: UInt)] {
        var (frames, frame): ([(address: UInt, returnAddress: UInt)], UInt) = ([], first)
        while frames.count < mostFrames, case var copy = Memory.read(2, at: frame) as [UInt], !copy.isEmpty {
            frames.append((frame, seam_frame_return(&copy)))
            frame = UInt(bitPattern: seam_frame_caller(&copy))
        }
        return frames
    }
}

/// Where a thread is: its stack, and the `await`s that its task will return from, which are on no stack.
struct ThreadStack {
    /// A task's first frame lies within this many bytes of its start.
    private static let reachOfTask: UInt = 512

    /// The task that the thread is running, or 0.
    let task: UInt = UInt(bitPattern: system_current_task())
    /// Unlike ``place``, whose `await`s may come from a stale register, these are the same in every run.
    let addresses: [UInt]
    private let asyncFrames: [UInt]

    /// The caller's stack. `quickly` follows frame pointers in place of unwinding, and so misses a caller that keeps
    /// none.
    init(quickly: Bool = false) {
        (addresses, asyncFrames) = withUnsafeTemporaryAllocation(of: UInt.self, capacity: 2 * SourcePlace.mostFrames) {
            words in
            let half = words.count / 2
            let (addresses, frames) = (words.baseAddress!, words.baseAddress! + half)
            let count = quickly ? seam_copy_stack(addresses, frames, half) : seam_unwind_stack(addresses, frames, half)
            return (Array(words[..<count]), Array(words[half..<half + count]))
        }
    }

    /// Read this before the thread goes on, since it reads the task's live frames.
    var place: SourcePlace {
        guard task != 0 else { return SourcePlace(addresses: addresses) }
        // Async functions jump to each other, so the one that is running returns to the runtime.
        let chains = zip(addresses, asyncFrames).lazy
            .filter { address, _ in Pointer(bitPattern: address).map(Library.init) == .swiftRuntime }
            .map { SourcePlace.asyncFrames(from: $1) }
        let chain = chains.first { $0.last.map { $0.address &- task < Self.reachOfTask } == true }
        return SourcePlace(addresses: addresses + (chain ?? []).map(\.returnAddress))
    }
}

extension Wait {
    /// Whether frame pointers lead from this wait to the user's code. Dispatch's Swift overlay keeps none, so for
    /// `sync` and `concurrentPerform` the stack has to be unwound.
    var keepsFramePointers: Bool {
        switch self {
        case .queue, .iterations: false
        default: true
        }
    }
}
#endif
