// The calls that `-Xfrontend -sanitize=thread` puts in a module, which then links no sanitizer. They are weak, so the
// real ThreadSanitizer takes their place wherever it is linked.
//
// Most of the loads and stores that they report are of async frames, metadata and constants. Those of variables that
// threads can share, which are classes' properties, globals and captured variables, are the ones inside an access that
// the runtime is tracking. Only those are points. That test does not depend on addresses, so it picks the same points
// in any process.

#define HOOK(result, name, ...) __attribute__((weak)) result __tsan_##name(__VA_ARGS__)

// MARK: Data races

// A thread that is overtaken just before a use could make it at any moment. So another thread's use of the same memory
// is a data race for certain, if either writes. It is reported before it can corrupt the process.
enum { most_pending_uses = 16 };
static variable_use pending_uses[most_pending_uses];
static uint32_t schedule_of_pending_uses;

static bool overlap(const variable_use *one, const variable_use *other) {
    return one->point.subject < other->point.subject + other->size && other->point.subject < one->point.subject + one->size;
}

/// Reports a data race between two uses, or notes a possible one. An `inout` change may synchronise inside, unseen, so
/// it is judged only when it has ended.
static void compare(variable_use *pending, variable_use *use) {
    seam_point_kind first = pending->point.kind, second = use->point.kind;
    if (first != seam_point_kind_change && second != seam_point_kind_change) {
        bool writes = first == seam_point_kind_write || second == seam_point_kind_write;
        if (writes && overlap(pending, use)) (void)TAKEN(found_data_race, &pending->point, &use->point);
    } else if (pending->variable == use->variable) {
        if (first == seam_point_kind_change) pending->rival = use->point;
        if (second == seam_point_kind_change) use->rival = pending->point;
    }
}

static void judge_contested_change(void) {
    for (void *access = seam_innermost_access(); access; access = seam_outer_access(access)) {
        if (seam_access_variable(access) == here.contested.variable) return;
    }
    here.contested.variable = NULL;
    (void)TAKEN(found_data_race, &here.contested.rival, &here.contested.point);
}

__attribute__((noinline, not_tail_called)) static void will_use(seam_point_kind kind, const void *address, size_t size, void *frame) {
    if (here.contested.variable) judge_contested_change();
    if (address >= frame && (uintptr_t)address < seam_stack_top()) return;
    void *access = seam_innermost_access();
    if (!access || (kind == seam_point_kind_change && !seam_access_modifies(access)) || !LOAD(has_rival)) return;
    variable_use use = {{kind, (uintptr_t)address}, seam_access_variable(access), size};
    if (!locate(&use.point, frame)) return;

    // Threads that a failure has left behind never clear their slots, so each schedule starts with none.
    if (schedule_of_pending_uses != current_schedule) memset(pending_uses, 0, sizeof pending_uses);
    uint32_t schedule = schedule_of_pending_uses = current_schedule;
    variable_use *slot = NULL;
    for (variable_use *pending = pending_uses; pending < pending_uses + most_pending_uses; pending++) {
        if (pending->variable) compare(pending, &use);
        else slot = slot ?: pending;
    }
    if (!slot) return;
    *slot = use;
    offer(&use.point);
    if (schedule != schedule_of_pending_uses) return;
    if (slot->rival.subject) here.contested = *slot;
    slot->variable = NULL;
}

#define USE(kind, address, size) \
    (IS_WATCHED ? will_use(seam_point_kind_##kind, address, size, __builtin_frame_address(0)) : (void)0)

// MARK: Loads and stores

#define USES(size) \
    HOOK(void, read##size, void *address) { USE(read, address, size); } \
    HOOK(void, write##size, void *address) { USE(write, address, size); } \
    HOOK(void, unaligned_read##size, void *address) { USE(read, address, size); } \
    HOOK(void, unaligned_write##size, void *address) { USE(write, address, size); }

USES(1) USES(2) USES(4) USES(8) USES(16)

HOOK(void, external_write, void *address, void *caller, void *tag) { USE(change, address, 0); }
HOOK(void *, memcpy, void *to, const void *from, size_t size) {
    USE(read, from, size);
    USE(write, to, size);
    return memcpy(to, from, size);
}
HOOK(void *, memmove, void *to, const void *from, size_t size) {
    USE(read, from, size);
    USE(write, to, size);
    return memmove(to, from, size);
}
HOOK(void *, memset, void *to, int byte, size_t size) { return memset(to, byte, size); }

HOOK(void, func_exit, void) {
    if (here.contested.variable) judge_contested_change();
}
HOOK(void, func_entry, void *caller) {}
HOOK(void, init, void) {}
HOOK(void, ignore_thread_begin, void) {}
HOOK(void, ignore_thread_end, void) {}

// MARK: Atomics, which include a `Mutex`. The hook does the operation, here always in the strongest order.

#if __x86_64__
#pragma clang attribute push(__attribute__((target("cx16"))), apply_to = function)
#endif

#define UPDATE(bits, type, result, name, formula) \
    HOOK(result, atomic##bits##_##name, type *address, type value, int order) { \
        POINT(atomic, address); \
        type old, seen = 0; \
        do { \
            old = seen; \
            seen = __sync_val_compare_and_swap(address, old, formula); \
        } while (seen != old); \
        return (result)old; \
    }

#define ATOMICS(bits, type, load_formula) \
    HOOK(type, atomic##bits##_load, type *address, int order) { \
        POINT(atomic, address); \
        return load_formula; \
    } \
    HOOK(type, atomic##bits##_compare_exchange_val, type *address, type expected, type value, int order, int other_order) { \
        POINT(atomic, address); \
        return __sync_val_compare_and_swap(address, expected, value); \
    } \
    UPDATE(bits, type, void, store, value) \
    UPDATE(bits, type, type, exchange, value) \
    UPDATE(bits, type, type, fetch_add, old + value) \
    UPDATE(bits, type, type, fetch_sub, old - value) \
    UPDATE(bits, type, type, fetch_and, old & value) \
    UPDATE(bits, type, type, fetch_or, old | value) \
    UPDATE(bits, type, type, fetch_xor, old ^ value) \
    UPDATE(bits, type, type, fetch_nand, ~(old & value))

ATOMICS(8, uint8_t, __atomic_load_n(address, __ATOMIC_SEQ_CST))
ATOMICS(16, uint16_t, __atomic_load_n(address, __ATOMIC_SEQ_CST))
ATOMICS(32, uint32_t, __atomic_load_n(address, __ATOMIC_SEQ_CST))
ATOMICS(64, uint64_t, __atomic_load_n(address, __ATOMIC_SEQ_CST))
ATOMICS(128, __uint128_t, __sync_val_compare_and_swap(address, 0, 0))

#if __x86_64__
#pragma clang attribute pop
#endif

HOOK(void, atomic_thread_fence, int order) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
HOOK(void, atomic_signal_fence, int order) {}
