// Facts that libdispatch, the Swift runtime and glibc keep in their objects and offer no call for. This is the only
// place that knows where. The probe checks them before a simulation trusts them.

#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "system.h"

#pragma clang assume_nonnull begin

#define SEAM_FIELD(type, object, offset) ((type *)((char *)(object) + (offset)))
#define SEAM_READ(type, object, offset) __atomic_load_n(SEAM_FIELD(type, object, offset), __ATOMIC_RELAXED)
#define SEAM_INLINE static inline __attribute__((always_inline, disable_sanitizer_instrumentation))

// A queue or a source
/// How many references the program holds. libdispatch counts its own apart. The count is negative for an object that is
/// never freed.
SEAM_INLINE int seam_references(void *object) { return (int)(SEAM_READ(unsigned, object, 12) + 1); }
SEAM_INLINE void *_Nullable seam_target(void *object) { return SEAM_READ(void *, object, 24); }
SEAM_INLINE bool seam_is_serial(void *queue) { return SEAM_READ(uint16_t, queue, 80) == 1; }
/// How many times the object has been suspended. Being inactive counts as one more.
SEAM_INLINE intptr_t seam_suspensions(void *object) {
    uint64_t state = SEAM_READ(uint64_t, object, 56);
    return (intptr_t)(state >> 58) + ((state >> 55 & 7) != 0);
}

// A block
typedef struct {
    void *_Nullable header[2];
    void (*invoke)(void *, size_t);
} seam_block;
/// A block that takes no argument ignores `index`.
SEAM_INLINE void seam_call(void *block, size_t index) { ((seam_block *)block)->invoke(block, index); }
SEAM_INLINE bool seam_is_barrier_item(void *block) {
    extern void *_dispatch_block_special_invoke;
    return SEAM_READ(void *, block, 16) == _dispatch_block_special_invoke && (SEAM_READ(unsigned long, block, 40) & 1);
}

// A job of the Swift runtime. The owner is kept in a word that the runtime sets to zero and never reads.
SEAM_INLINE bool seam_is_task(void *job) { return SEAM_READ(uint8_t, job, 32) == 0; }
/// Whether it is the job with which `Task.yield()` resumes its task.
SEAM_INLINE bool seam_is_yield(void *job) { return SEAM_READ(uint8_t, job, 32) == 195; }
SEAM_INLINE uint32_t seam_task_number(void *task) { return SEAM_READ(uint32_t, task, 36); }
SEAM_INLINE uintptr_t seam_task_mark(void *task) { return SEAM_READ(uintptr_t, task, 48); }
SEAM_INLINE void seam_mark_task(void *task, uintptr_t owner) {
    __atomic_store_n(SEAM_FIELD(uintptr_t, task, 48), owner, __ATOMIC_RELAXED);
}
SEAM_INLINE bool seam_task_is_child(void *task) { return SEAM_READ(uint32_t, task, 32) >> 24 & 1; }
SEAM_INLINE bool seam_task_is_finished(void *task) {
    extern const size_t _swift_concurrency_debug_asyncTaskSize;
    // A child keeps its parent and its sibling ahead of its status, and a group's child its group too.
    bool is_in_group = SEAM_READ(uint32_t, task, 32) >> 26 & 1;
    size_t status = _swift_concurrency_debug_asyncTaskSize + 16 * seam_task_is_child(task) + 8 * is_in_group;
    return (SEAM_READ(uintptr_t, task, status) & 3) != 0;
}
/// Whether `memory` still holds a task. Freeing a task overwrites its type.
SEAM_INLINE bool seam_has_type_of_task(void *memory) {
    extern const void *const _swift_concurrency_debug_asyncTaskMetadata;
    return SEAM_READ(void *, memory, 0) == _swift_concurrency_debug_asyncTaskMetadata;
}

// A frame on the stack. An async function marks a high bit of the pointer that it saves.
SEAM_INLINE uintptr_t seam_stack_caller(uintptr_t frame) { return SEAM_READ(uintptr_t, frame, 0) & ~(1ull << 60); }
/// An async function keeps here the address of its other frame, which is in its task. Nothing marks Swift's as async.
SEAM_INLINE uintptr_t seam_stack_async_frame(uintptr_t frame) { return SEAM_READ(uintptr_t, frame, -8); }
SEAM_INLINE uintptr_t seam_stack_return(uintptr_t frame) { return SEAM_READ(uintptr_t, frame, 8); }
/// A library that keeps no frame pointer leaves any value there, so each is checked against the stack.
SEAM_INLINE bool seam_is_frame(uintptr_t frame, uintptr_t callee, uintptr_t top) {
    return frame > callee && frame % 8 == 0 && frame <= top - 16;
}

// Whether a global's initialiser has run. A runtime that marks its token in another way gets a no, and then the real
// `swift_once`, so the probe need not check this.
SEAM_INLINE bool seam_once_is_done(void *token) { return __atomic_load_n((int *)token, __ATOMIC_ACQUIRE) < 0; }

// An access to a variable, which the runtime lists while it lasts, to enforce exclusivity.
SEAM_INLINE void *seam_access_variable(void *access) { return SEAM_READ(void *, access, 0); }
SEAM_INLINE bool seam_access_modifies(void *access) { return SEAM_READ(uintptr_t, access, 16) & 1; }
SEAM_INLINE void *_Nullable seam_outer_access(void *access) { return (void *)(SEAM_READ(uintptr_t, access, 16) & ~1ul); }
static const uintptr_t seam_tracked_read = 32, seam_tracked_change = 33;
SEAM_INLINE void *_Nullable seam_innermost_access(void) {
    void *access[3];
    system_swift_beginAccess(access, access, seam_tracked_read, NULL);
    void *outer = seam_outer_access(access);
    system_swift_endAccess(access);
    return outer;
}

// A suspended task: the code that it goes on with, and its chain of async frames, which the Swift ABI fixes.
SEAM_INLINE uintptr_t seam_task_resumption(void *task) { return SEAM_READ(uintptr_t, task, 56); }
SEAM_INLINE void *_Nullable seam_task_frame(void *task) { return SEAM_READ(void *, task, 64); }
SEAM_INLINE void *_Nullable seam_frame_caller(void *frame) { return SEAM_READ(void *, frame, 0); }
SEAM_INLINE uintptr_t seam_frame_return(void *frame) { return SEAM_READ(uintptr_t, frame, 8); }

// A run loop's timer. The probe finds the offset, which depends on the size of a lock.
typedef void (*seam_timer_function)(void *timer, void *_Nullable info);
SEAM_INLINE seam_timer_function _Nullable seam_timer_callout(void *timer, size_t offset) {
    return SEAM_READ(seam_timer_function, timer, offset);
}

// A mutex
SEAM_INLINE int seam_mutex_owner(pthread_mutex_t *mutex) { return SEAM_READ(int, &mutex->__data.__owner, 0); }
SEAM_INLINE void seam_set_mutex_owner(pthread_mutex_t *mutex, int owner) {
    __atomic_store_n(&mutex->__data.__owner, owner, __ATOMIC_RELAXED);
}
/// How many times a recursive one is held. It is zero for any other kind.
SEAM_INLINE unsigned seam_mutex_depth(pthread_mutex_t *mutex) {
    bool is_recursive = SEAM_READ(int, &mutex->__data.__kind, 0) % 128 == PTHREAD_MUTEX_RECURSIVE;
    return is_recursive ? SEAM_READ(unsigned, &mutex->__data.__count, 0) : 0;
}
SEAM_INLINE bool seam_mutex_is_plain(pthread_mutex_t *mutex) { return (SEAM_READ(int, &mutex->__data.__kind, 0) & 3) == 0; }
/// For a mutex whose holder will never run again.
SEAM_INLINE void seam_free_mutex(pthread_mutex_t *mutex) {
    *mutex = (pthread_mutex_t){.__data.__kind = mutex->__data.__kind};
}

// A read-write lock
SEAM_INLINE int seam_rwlock_writer(void *lock) { return SEAM_READ(int, &((pthread_rwlock_t *)lock)->__data.__cur_writer, 0); }
SEAM_INLINE bool seam_rwlock_has_readers(void *lock) {
    return SEAM_READ(unsigned, &((pthread_rwlock_t *)lock)->__data.__readers, 0) >> 3 != 0;
}

// Swift's `Mutex`. It is a futex of the kernel's kind, which holds its owner and two flags.
SEAM_INLINE int seam_futex_owner(void *futex) { return SEAM_READ(int, futex, 0) & 0x3FFFFFFF; }
SEAM_INLINE void seam_free_futex(void *futex) { __atomic_store_n((int *)futex, 0, __ATOMIC_RELEASE); }

// A condition variable. This only decides whether time keeps its real pace, so the probe does not start a thread for it.
SEAM_INLINE bool seam_condition_has_waiters(pthread_cond_t *condition) {
    return SEAM_READ(unsigned, &condition->__data.__wrefs, 0) >> 3 != 0;
}

#pragma clang assume_nonnull end
