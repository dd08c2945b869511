// Stacks, by their frame pointers. This is in C to be quick in a debug build too.

#define _GNU_SOURCE
#include <string.h>
#include <unwind.h>

#include "layouts.h"
#include "seam.h"

#pragma clang attribute push(__attribute__((disable_sanitizer_instrumentation)), apply_to = function)

uintptr_t seam_stack_top(void) {
    static __thread uintptr_t top;
    pthread_attr_t attributes;
    if (!top && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *bottom;
        size_t size;
        pthread_attr_getstack(&attributes, &bottom, &size);
        pthread_attr_destroy(&attributes);
        top = (uintptr_t)bottom + size;
    }
    return top;
}

size_t seam_copy_stack(uintptr_t *addresses, uintptr_t *async_frames, size_t capacity) {
    size_t count = 0;
    for (uintptr_t frame = (uintptr_t)__builtin_frame_address(0), last = 0, top = seam_stack_top();
         count < capacity && seam_is_frame(frame, last, top); frame = seam_stack_caller(frame)) {
        if (async_frames) async_frames[count] = seam_stack_async_frame(frame);
        addresses[count++] = seam_stack_return(last = frame) - 1;
    }
    return count;
}

typedef struct {
    uintptr_t *addresses, *async_frames;
    size_t count, capacity;
} unwinding;

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *state) {
    unwinding *stack = state;
    if (stack->count == stack->capacity || !_Unwind_GetIP(context)) return _URC_END_OF_STACK;
    // The frame of the function that returns here begins two words below that call's.
    stack->async_frames[stack->count] = seam_stack_async_frame(_Unwind_GetCFA(context) - 16);
    stack->addresses[stack->count++] = _Unwind_GetIP(context) - 1;
    return _URC_NO_REASON;
}

size_t seam_unwind_stack(uintptr_t *addresses, uintptr_t *async_frames, size_t capacity) {
    unwinding stack = {addresses, async_frames, 0, capacity};
    _Unwind_Backtrace(note_frame, &stack);
    return stack.count;
}

// Only the thread whose turn it is comes here, unless the supervisor has taken the permit from one that is still
// running. A race then costs a wrong guess at most.
static struct {
    uint64_t turn, calls;
    bool has_repeated;
} loop;

bool seam_has_looped(uint64_t turn) { return loop.turn == turn && loop.has_repeated; }

bool seam_is_looping(uint64_t turn, uint64_t calls_before_a_loop) {
    if (loop.turn != turn) loop.turn = turn, loop.calls = 0, loop.has_repeated = false;
    if (++loop.calls <= calls_before_a_loop) return false;

    // Two addresses may share a slot. The one that is pushed out then counts as new again.
    static uintptr_t seen[1024];
    if (loop.calls == calls_before_a_loop + 1) memset(seen, 0, sizeof seen);
    uintptr_t addresses[128];
    bool has_new_code = false;
    for (size_t index = seam_copy_stack(addresses, NULL, 128); index-- > 0;) {
        uintptr_t hash = addresses[index] * 0x9E3779B97F4A7C15, *first = &seen[hash >> 54], *second = &seen[hash >> 44 & 1023];
        if (*first == addresses[index] || *second == addresses[index]) continue;
        *(*first ? second : first) = addresses[index];
        has_new_code = true;
    }
    loop.has_repeated |= !has_new_code;
    return !has_new_code;
}

#pragma clang attribute pop
