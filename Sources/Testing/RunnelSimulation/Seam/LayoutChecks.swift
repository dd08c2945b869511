#if os(Linux)
import CRunnelSeam
import Foundation
import RunnelTesting
import Synchronization

/// Checks the facts in layouts.h that the probe's other checks do not exercise, each against an object whose state is
/// known.
extension Probe {
    static let layoutChecks: [Check] = [
        Check(name: "the layout of a task's flags and status", takes: .zero) {
            async let child = system_current_task().map(seam_task_is_child)
            // A name adds to the task, ahead of its status.
            let task = Task(name: "probe") { UInt(bitPattern: system_current_task()) }
            let address = await task.value
            let isChild = await child == true
            guard let finished = Pointer(bitPattern: address), let running = system_current_task() else { return false }
            return withExtendedLifetime(task) {
                isChild && !seam_task_is_child(finished) && seam_task_is_finished(finished)
                    && !seam_task_is_finished(running) && seam_task_number(finished) > seam_task_number(running)
            }
        },
        Check(name: "the layout of a task's frames", takes: .zero) {
            let body = UInt(bitPattern: system_current_task())
            return await Task {
                guard let body = Pointer(bitPattern: body) else { return false }
                // The body's task is waiting in the runtime's code, called from this library's.
                let images = SourcePlace(whereTaskResumes: body).addresses.compactMap(SourcePlace.image)
                return images.count >= 2
                    && images.contains { $0 == SourcePlace.image(holding: UInt(bitPattern: #dsohandle)) }
            }.value
        },
        Check(name: "Task.yield", takes: .zero) {
            await Task.yield()
            return SimulatedThread.withCurrent { $0.owner.polling.yields } == 1
        },
        Check(name: "the layout of the stack", takes: .zero) {
            let (walked, unwound) = (SourcePlace.ofCaller().addresses, SourcePlace.current().addresses)
            return walked.count { unwound.contains($0) } >= 2
        },
        Check(name: "the layout of libdispatch's references", takes: .zero) {
            let queue =
                DispatchQueue(label: "").sync { SimulatedThread.withCurrent { $0.place.queues.last?.object } } ?? nil
            guard let queue else { return false }
            let before = seam_references(queue.pointer)
            return withExtendedLifetime(Retained(queue.pointer)) {
                before > 0 && seam_references(queue.pointer) == before + 1
            }
        },
        Check(name: "the layout of a mutex", takes: .zero) {
            var (mutex, attributes) = (pthread_mutex_t(), pthread_mutexattr_t())
            pthread_mutexattr_settype(&attributes, Int32(PTHREAD_MUTEX_RECURSIVE))
            return withUnsafeMutablePointer(to: &mutex) { mutex in
                let isPlainAtFirst = seam_mutex_is_plain(mutex)
                pthread_mutex_init(mutex, &attributes)
                for _ in 0..<2 { pthread_mutex_lock(mutex) }
                defer { for _ in 0..<2 { pthread_mutex_unlock(mutex) } }
                return isPlainAtFirst && !seam_mutex_is_plain(mutex) && seam_mutex_depth(mutex) == 2
                    && seam_mutex_owner(mutex) == system_gettid()
            }
        },
        Check(name: "the layout of a read-write lock", takes: .zero) {
            var lock = pthread_rwlock_t()
            return withUnsafeMutablePointer(to: &lock) { lock in
                pthread_rwlock_rdlock(lock)
                let isRead = seam_rwlock_has_readers(lock) && seam_rwlock_writer(lock) == 0
                pthread_rwlock_unlock(lock)
                pthread_rwlock_wrlock(lock)
                defer { pthread_rwlock_unlock(lock) }
                return isRead && !seam_rwlock_has_readers(lock) && seam_rwlock_writer(lock) == system_gettid()
            }
        },
        Check(name: "the layout of a Mutex", takes: .zero) {
            let mutex = Mutex(())
            return withUnsafePointer(to: mutex) { futex in
                futex.pointee.withLock { _ in seam_futex_owner(Pointer(mutating: futex)) == system_gettid() }
            }
        },
        Check(name: "the layout of an access to a variable", takes: .zero) {
            withUnsafeTemporaryAllocation(of: UInt.self, capacity: 4) { words in
                let (access, variable) = (Pointer(words.baseAddress!), Pointer(words.baseAddress! + 3))
                system_swift_beginAccess(variable, access, seam_tracked_change, nil)
                defer { system_swift_endAccess(access) }
                return seam_innermost_access() == access && seam_access_variable(access) == variable
                    && seam_access_modifies(access)
            }
        },
    ]
}
#endif
