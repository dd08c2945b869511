#if os(Linux)
import CRunnelSeam
import RunnelTesting

/// The tasks that a simulation has met, so that it can say where they wait if it gets stuck.
///
/// Nothing announces the end of a task, and a reference to one would be slow, or for a child unsound. So it keeps only
/// addresses, and reads through the kernel whether each is still that task.
struct TaskList {
    struct Waiting {
        let address: UInt
        let isChild: Bool
        let place: SourcePlace
    }

    /// Enough for a task's header and its status.
    private static let wordCount: Int = 40

    /// The allocator uses addresses again, so this grows only with the tasks that are alive at once.
    private var numbers: [UInt: UInt32] = [:]

    mutating func add(_ task: Pointer) {
        numbers[UInt(bitPattern: task)] = seam_task_number(task)
    }

    /// The tasks that have not ended, oldest first.
    var waiting: [Waiting] {
        numbers.sorted { $0.value < $1.value }.compactMap { address, number in
            var copy: [UInt] = Memory.read(Self.wordCount, at: address)
            return copy.withUnsafeMutableBytes { bytes in
                guard !bytes.isEmpty, let task = bytes.baseAddress, seam_has_type_of_task(task),
                    seam_task_number(task) == number, !seam_task_is_finished(task)
                else { return nil }
                return Waiting(
                    address: address, isChild: seam_task_is_child(task), place: SourcePlace(whereTaskResumes: task))
            }
        }
    }
}
#endif
