// Swift's runtime.

typedef struct {
    void *identity, *witnesses;
} executor;
__attribute__((swiftcall)) executor swift_task_getCurrentExecutor(void);

__attribute__((noinline)) static void will_enter_actor(void *actor, uintptr_t code) {
    if (here.hidden_locks <= 0) offer(&(seam_point){seam_point_kind_actor, (uintptr_t)actor, {code}, role_of(code)});
}

// A task takes an idle actor on the thread that it has, so libdispatch never hears of the hop.
INTERPOSE(__attribute__((swiftasynccall)) void, swift_task_switch, __attribute__((swift_async_context)) void *frame,
          void *code, void *actor, void *witnesses) {
    if (IS_WATCHED && actor && !witnesses && actor != swift_task_getCurrentExecutor().identity) {
        // Clang marks an async frame in the frame pointer that it saves, and `backtrace` would crash on the mark.
        *(volatile uint64_t *)__builtin_frame_address(0) &= ~(1ull << 60);
        will_enter_actor(actor, (uintptr_t)code);
    }
    return REAL(swift_task_switch)(frame, code, actor, witnesses);
}

INTERPOSE(SWIFT void *, swift_continuation_init, void *frame, size_t flags) {
    void *task = REAL(swift_continuation_init)(frame, flags);
    if (seam_task_mark(task) == seam_unowned) (void)TAKEN(will_await, task);
    return task;
}

// The runtime keeps no frame pointers, so its points are where the app calls it. None of these takes or returns more
// than these words.
#define SWIFT_ARGUMENTS void *a, void *b, void *c, void *d, void *e, void *f, SELF void *self
typedef struct {
    void *first, *second;
} word_pair;

#define WAKES_TASK(name) \
    INTERPOSE(SWIFT word_pair, name, SWIFT_ARGUMENTS) { \
        word_pair result = REAL(name)(a, b, c, d, e, f, self); \
        POINT(resume, NULL); \
        return result; \
    }

WAKES_TASK(swift_task_create)
WAKES_TASK(swift_task_cancel)
WAKES_TASK(swift_asyncLet_begin)
WAKES_TASK(swift_continuation_resume)
WAKES_TASK(swift_continuation_throwingResume)
WAKES_TASK(swift_continuation_throwingResumeWithError)
WAKES_TASK($sScC6resume9returningyxn_tF)
WAKES_TASK($sScC6resume8throwingyq_n_tF)

#define SENDS_TO_STREAM(name) \
    INTERPOSE(SWIFT void, name, __attribute__((swift_indirect_result)) void *result, SWIFT_ARGUMENTS) { \
        POINT(send, NULL); \
        REAL(name)(result, a, b, c, d, e, f, self); \
        POINT(resume, NULL); \
    }

SENDS_TO_STREAM($sScS12ContinuationV5yieldyAB11YieldResultOyx__GxnF)
SENDS_TO_STREAM($sScS12ContinuationV5yieldAB11YieldResultOyyt__GyytRszlF)
SENDS_TO_STREAM($sScS12ContinuationV5yield4withAB11YieldResultOyx__Gs0E0Oyxs5NeverOG_tF)
SENDS_TO_STREAM($sScS12ContinuationV6finishyyF)
SENDS_TO_STREAM($sScs12ContinuationV5yieldyAB11YieldResultOyxq___GxnF)
SENDS_TO_STREAM($sScs12ContinuationV5yieldAB11YieldResultOyytq___GyytRszrlF)
SENDS_TO_STREAM($sScs12ContinuationV5yield4withAB11YieldResultOyxs5Error_p__Gs0E0OyxsAG_pG_tsAG_pRs_rlF)
SENDS_TO_STREAM($sScs12ContinuationV6finish8throwingyq_Sgn_tF)

void seam_excuse_next_escape(void) { here.excuses_escape = true; }

// `withoutActuallyEscaping` asks this as it returns, and traps if the closure has escaped.
INTERPOSE(bool, swift_isEscapingClosureAtFileLocation, void *closure, const char *file, int32_t file_length,
          int32_t line, int32_t column, unsigned kind) {
    if (!here.excuses_escape) return REAL(swift_isEscapingClosureAtFileLocation)(closure, file, file_length, line, column, kind);
    here.excuses_escape = false;
    return false;
}
