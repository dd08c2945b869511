// The program's own definitions win over the shared libraries', so every caller in the process lands here. seam.h has
// the rules. Nothing here decides anything: the model is in RunnelSimulation.

#define _GNU_SOURCE
#include "seam.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/time.h>
#include <unistd.h>

#include "layouts.h"

// A sanitizer calls some of these functions before it is ready to watch them.
#pragma clang attribute push(__attribute__((disable_sanitizer_instrumentation)), apply_to = function)

#define LOAD(variable) __atomic_load_n(&variable, __ATOMIC_RELAXED)
#define STORE(variable, value) __atomic_store_n(&variable, value, __ATOMIC_RELAXED)

static seam_hooks hooks;
static __thread void *entered __attribute__((tls_model("initial-exec")));
static seam_function job_runner;
static uint32_t first_task_number;
static intptr_t condition_waiters;

// MARK: Inside and outside

__attribute__((swiftcall)) void *swift_task_getCurrent(void);
void *system_current_task(void) { return swift_task_getCurrent(); }

void seam_install(seam_hooks installed) { hooks = installed; }
void seam_count_condition_waiters(intptr_t change) { __atomic_fetch_add(&condition_waiters, change, __ATOMIC_SEQ_CST); }
bool seam_runs_jobs(seam_function function) { return function == LOAD(job_runner); }

void seam_learn_tasks(void *first, seam_function runner) {
    STORE(first_task_number, seam_task_number(first));
    STORE(job_runner, runner);
}

uintptr_t seam_task_owner(void *task) {
    uintptr_t mark = seam_task_mark(task);
    return mark == seam_unowned && seam_task_number(task) < LOAD(first_task_number) ? seam_outside : mark;
}

void *seam_enter(void *thread) {
    void *previous = entered;
    entered = thread;
    return previous;
}

// An actor that is shared with the outside can bring an outside task onto a simulation's thread.
void *seam_current(void) {
    if (!entered) return NULL;
    void *task = swift_task_getCurrent();
    return task && seam_task_owner(task) == seam_outside ? NULL : entered;
}

/// Offers a call to a hook, and says whether the hook took it.
#define TAKEN(hook, ...) \
    (__builtin_expect(entered != NULL, 0) && seam_current() && ({ \
         void *thread = seam_enter(NULL); \
         bool is_taken = hooks.hook(thread, __VA_ARGS__); \
         seam_enter(thread); \
         is_taken; \
     }))

// MARK: The real functions

/// Opens the seam's definition of `name`, and lists the name for the probe.
#define INTERPOSE(result, name, ...) \
    __attribute__((used, retain, section("runnel_seam"))) static const char *name##_listing = #name; \
    extern char __interceptor_##name __attribute__((weak)); \
    static void *name##_real; \
    result name(__VA_ARGS__)

/// The definition that this one hides: a sanitizer's if there is one, or else the library's.
#define REAL(name) ((__typeof__(&name))(LOAD(name##_real) ?: find(&name##_real, &__interceptor_##name, #name)))

__attribute__((noinline)) static void *find(void **real, void *sanitizers, const char *name) {
    // Some versions of dlsym answer with the condition variables of 2002. No other name here has this version.
    bool is_condition = __builtin_strncmp(name, "pthread_cond", 12) == 0;
    void *found = sanitizers ?: (is_condition ? dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2") : NULL) ?: dlsym(RTLD_NEXT, name);
    STORE(*real, found);
    return found;
}

const char *system_image_path(const void *address) {
    Dl_info image;
    return dladdr(address, &image) ? image.dli_fname : NULL;
}

const char *seam_bypassed_function(void) {
    extern const char *__start_runnel_seam[], *__stop_runnel_seam[];
    for (const char **name = __start_runnel_seam; name < __stop_runnel_seam; name++) {
        if (system_image_path(dlsym(RTLD_DEFAULT, *name)) != system_image_path(&hooks)) return *name;
    }
    return NULL;
}

__attribute__((constructor)) static void load(void) {
    extern void runnel_simulation_did_load(void) __attribute__((weak));
    if (runnel_simulation_did_load) runnel_simulation_did_load();
}

// MARK: Actors

typedef struct {
    void *identity, *witnesses;
} executor;
__attribute__((swiftcall)) executor swift_task_getCurrentExecutor(void);

// A task takes an idle actor on the thread that it has, so libdispatch never hears of the hop.
INTERPOSE(__attribute__((swiftasynccall)) void, swift_task_switch, __attribute__((swift_async_context)) void *frame,
          void *code, void *actor, void *witnesses) {
    if (entered && actor && !witnesses && actor != swift_task_getCurrentExecutor().identity) {
        // Clang marks an async frame in the frame pointer that it saves, and `backtrace` would crash on the mark.
        *(volatile uint64_t *)__builtin_frame_address(0) &= ~(1ull << 60);
        (void)TAKEN(will_enter_actor, (uintptr_t)code);
    }
    return REAL(swift_task_switch)(frame, code, actor, witnesses);
}

// MARK: Clocks and sleeps

static bool is_wall(clockid_t clock) { return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE; }
static bool is_uptime(clockid_t clock) {
    return clock == CLOCK_MONOTONIC || clock == CLOCK_BOOTTIME || clock == CLOCK_MONOTONIC_RAW ||
           clock == CLOCK_MONOTONIC_COARSE;
}

INTERPOSE(int, clock_gettime, clockid_t clock, struct timespec *now) {
    if (entered && (is_wall(clock) || is_uptime(clock)) && TAKEN(read_clock, is_wall(clock), now)) return 0;
    return REAL(clock_gettime)(clock, now);
}
INTERPOSE(int, gettimeofday, struct timeval *time, void *zone) {
    struct timespec now;
    if (!TAKEN(read_clock, true, &now)) return REAL(gettimeofday)(time, zone);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}
INTERPOSE(time_t, time, time_t *copy) {
    struct timespec now;
    if (!TAKEN(read_clock, true, &now)) return REAL(time)(copy);
    return copy ? *copy = now.tv_sec : now.tv_sec;
}
INTERPOSE(double, CFAbsoluteTimeGetCurrent, void) {
    double date;
    return TAKEN(read_date, &date) ? date : REAL(CFAbsoluteTimeGetCurrent)();
}
INTERPOSE(double, CFGetSystemUptime, void) {
    double uptime;
    return TAKEN(read_sleep_clock, &uptime) ? uptime : REAL(CFGetSystemUptime)();
}
INTERPOSE(int, nanosleep, const struct timespec *span, struct timespec *rest) {
    return TAKEN(sleep, span->tv_sec + span->tv_nsec / 1e9) ? 0 : REAL(nanosleep)(span, rest);
}
INTERPOSE(int, usleep, useconds_t span) { return TAKEN(sleep, span / 1e6) ? 0 : REAL(usleep)(span); }
INTERPOSE(unsigned, sleep, unsigned span) { return TAKEN(sleep, span) ? 0 : REAL(sleep)(span); }

// MARK: Queues

INTERPOSE(void, dispatch_async, void *queue, void *block) {
    if (!TAKEN(async, queue, block, false, NULL)) REAL(dispatch_async)(queue, block);
}
INTERPOSE(void, dispatch_barrier_async, void *queue, void *block) {
    if (!TAKEN(async, queue, block, true, NULL)) REAL(dispatch_barrier_async)(queue, block);
}
INTERPOSE(void, dispatch_group_async, void *group, void *queue, void *block) {
    if (!TAKEN(async, queue, block, false, group)) REAL(dispatch_group_async)(group, queue, block);
}
INTERPOSE(void, dispatch_async_f, void *queue, void *context, seam_function function) {
    if (TAKEN(async_f, queue, context, function)) return;
    if (seam_runs_jobs(function) && seam_is_task(context)) {
        if (seam_task_mark(context) > seam_outside && hooks.return_task(queue, context, function)) return;
        seam_mark_task(context, seam_outside);
    }
    REAL(dispatch_async_f)(queue, context, function);
}
INTERPOSE(void, dispatch_after, uint64_t when, void *queue, void *block) {
    if (!TAKEN(after, when, queue, block)) REAL(dispatch_after)(when, queue, block);
}
INTERPOSE(void, dispatch_after_f, uint64_t when, void *queue, void *context, seam_function function) {
    if (TAKEN(after_f, when, queue, context, function)) return;
    REAL(dispatch_after_f)(when, queue, context, function);
}
INTERPOSE(void, dispatch_sync, void *queue, void *block) {
    if (!TAKEN(sync, queue, block, false)) REAL(dispatch_sync)(queue, block);
}
INTERPOSE(void, dispatch_barrier_sync, void *queue, void *block) {
    if (!TAKEN(sync, queue, block, true)) REAL(dispatch_barrier_sync)(queue, block);
}
INTERPOSE(void, dispatch_apply, size_t count, void *queue, void *block) {
    if (!TAKEN(apply, count, queue, block)) REAL(dispatch_apply)(count, queue, block);
}
INTERPOSE(void, dispatch_block_cancel, void *block) {
    REAL(dispatch_block_cancel)(block);
    (void)TAKEN(cancel_block, block);
}

// A failed assertion is left to libdispatch, which traps with its usual message.
INTERPOSE(void, dispatch_assert_queue, void *queue) {
    bool is_on;
    if (!(TAKEN(is_on_queue, queue, &is_on) && is_on)) REAL(dispatch_assert_queue)(queue);
}
INTERPOSE(void, dispatch_assert_queue_barrier, void *queue) {
    bool is_on;
    if (!(TAKEN(is_on_queue, queue, &is_on) && is_on)) REAL(dispatch_assert_queue_barrier)(queue);
}
INTERPOSE(void, dispatch_assert_queue_not, void *queue) {
    bool is_on;
    if (!TAKEN(is_on_queue, queue, &is_on)) return REAL(dispatch_assert_queue_not)(queue);
    if (is_on) __builtin_trap();
}
INTERPOSE(void *, dispatch_get_specific, const void *key) {
    extern void *dispatch_queue_get_specific(void *queue, const void *key);
    void *queue, *value = NULL;
    if (!TAKEN(current_queue, &queue)) return REAL(dispatch_get_specific)(key);
    for (; queue && !value; queue = seam_target(queue)) value = dispatch_queue_get_specific(queue, key);
    return value;
}
INTERPOSE(const char *, dispatch_queue_get_label, void *queue) {
    if (!queue) (void)TAKEN(current_queue, &queue);
    return REAL(dispatch_queue_get_label)(queue);
}

// MARK: Semaphores and groups. They stay real, and only the waiting is simulated.

INTERPOSE(intptr_t, dispatch_semaphore_wait, void *semaphore, uint64_t when) {
    bool is_met;
    return TAKEN(wait_semaphore, semaphore, when, &is_met) ? !is_met : REAL(dispatch_semaphore_wait)(semaphore, when);
}
INTERPOSE(intptr_t, dispatch_semaphore_signal, void *semaphore) {
    intptr_t woke = REAL(dispatch_semaphore_signal)(semaphore);
    (void)TAKEN(changed, semaphore);
    return woke;
}
INTERPOSE(intptr_t, dispatch_group_wait, void *group, uint64_t when) {
    bool is_met;
    return TAKEN(wait_group, group, when, &is_met) ? !is_met : REAL(dispatch_group_wait)(group, when);
}
INTERPOSE(void, dispatch_group_notify, void *group, void *queue, void *block) {
    if (!TAKEN(notify_group, group, queue, block)) REAL(dispatch_group_notify)(group, queue, block);
}
INTERPOSE(void, dispatch_group_leave, void *group) {
    REAL(dispatch_group_leave)(group);
    (void)TAKEN(changed, group);
}
INTERPOSE(void, dispatch_resume, void *object) {
    REAL(dispatch_resume)(object);
    (void)TAKEN(changed, object);
}
INTERPOSE(void, dispatch_activate, void *object) {
    REAL(dispatch_activate)(object);
    (void)TAKEN(changed, object);
}

// MARK: Sources

INTERPOSE(void *, dispatch_source_create, const void *type, uintptr_t handle, uintptr_t mask, void *queue) {
    void *source = REAL(dispatch_source_create)(type, handle, mask, queue);
    if (source) (void)TAKEN(made_source, source, type);
    return source;
}
INTERPOSE(void, dispatch_source_set_event_handler, void *source, void *block) {
    if (!TAKEN(set_handler, source, seam_handler_event, block)) REAL(dispatch_source_set_event_handler)(source, block);
}
INTERPOSE(void, dispatch_source_set_event_handler_f, void *source, seam_function function) {
    if (!TAKEN(set_handler_f, source, function)) REAL(dispatch_source_set_event_handler_f)(source, function);
}
INTERPOSE(void, dispatch_source_set_cancel_handler, void *source, void *block) {
    if (!TAKEN(set_handler, source, seam_handler_cancel, block)) REAL(dispatch_source_set_cancel_handler)(source, block);
}
INTERPOSE(void, dispatch_source_set_registration_handler, void *source, void *block) {
    if (TAKEN(set_handler, source, seam_handler_registration, block)) return;
    REAL(dispatch_source_set_registration_handler)(source, block);
}
INTERPOSE(void, dispatch_source_set_timer, void *source, uint64_t when, uint64_t interval, uint64_t leeway) {
    if (!TAKEN(set_timer, source, when, interval)) REAL(dispatch_source_set_timer)(source, when, interval, leeway);
}
INTERPOSE(void, dispatch_source_merge_data, void *source, uintptr_t value) {
    if (!TAKEN(merge_data, source, value)) REAL(dispatch_source_merge_data)(source, value);
}
INTERPOSE(uintptr_t, dispatch_source_get_data, void *source) {
    uintptr_t value;
    return TAKEN(read_data, source, &value) ? value : REAL(dispatch_source_get_data)(source);
}
INTERPOSE(void, dispatch_source_cancel, void *source) {
    REAL(dispatch_source_cancel)(source);
    (void)TAKEN(cancel_source, source);
}
INTERPOSE(void, dispatch_retain, void *object) {
    (void)TAKEN(count_reference, object, 1);
    REAL(dispatch_retain)(object);
}
INTERPOSE(void, dispatch_release, void *object) {
    (void)TAKEN(count_reference, object, -1);
    REAL(dispatch_release)(object);
}

// MARK: Threads and locks

INTERPOSE(pthread_t, _CFThreadCreate, pthread_attr_t attributes, seam_thread_function main, void *context) {
    (void)TAKEN(start_thread, &main, &context);
    return REAL(_CFThreadCreate)(attributes, main, context);
}
INTERPOSE(bool, _CFIsMainThread, void) {
    bool is_main;
    return TAKEN(is_main, &is_main) ? is_main : REAL(_CFIsMainThread)();
}
INTERPOSE(void *, _CFThreadSpecificGet, pthread_key_t key) {
    void *value;
    return TAKEN(read_specific, key, &value) ? value : REAL(_CFThreadSpecificGet)(key);
}
INTERPOSE(void, _CFThreadSpecificSet, pthread_key_t key, void *value) {
    if (!TAKEN(set_specific, key, value)) REAL(_CFThreadSpecificSet)(key, value);
}
INTERPOSE(int, pthread_mutex_lock, pthread_mutex_t *mutex) {
    if (entered && seam_mutex_owner(mutex)) (void)TAKEN(wait_mutex, mutex, NULL);
    return REAL(pthread_mutex_lock)(mutex);
}
INTERPOSE(int, pthread_mutex_timedlock, pthread_mutex_t *mutex, const struct timespec *deadline) {
    if (!seam_current()) return REAL(pthread_mutex_timedlock)(mutex, deadline);
    return TAKEN(wait_mutex, mutex, deadline) ? ETIMEDOUT : pthread_mutex_lock(mutex);
}
INTERPOSE(int, pthread_cond_wait, pthread_cond_t *condition, pthread_mutex_t *mutex) {
    bool is_met;
    if (TAKEN(wait_condition, condition, mutex, NULL, __builtin_return_address(0), &is_met)) {
        return pthread_mutex_lock(mutex);
    }
    return REAL(pthread_cond_wait)(condition, mutex);
}
INTERPOSE(int, pthread_cond_timedwait, pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *end) {
    bool is_met;
    if (TAKEN(wait_condition, condition, mutex, end, __builtin_return_address(0), &is_met)) {
        return pthread_mutex_lock(mutex) ?: is_met ? 0 : ETIMEDOUT;
    }
    return REAL(pthread_cond_timedwait)(condition, mutex, end);
}

static bool wakes_simulated_thread(pthread_cond_t *condition, bool wakes_all) {
    if (!__atomic_load_n(&condition_waiters, __ATOMIC_SEQ_CST)) return false;
    void *thread = seam_enter(NULL);
    bool woke = hooks.signal_condition(condition, wakes_all);
    seam_enter(thread);
    return woke && (TAKEN(changed, condition), true);
}
INTERPOSE(int, pthread_cond_signal, pthread_cond_t *condition) {
    return wakes_simulated_thread(condition, false) ? 0 : REAL(pthread_cond_signal)(condition);
}
INTERPOSE(int, pthread_cond_broadcast, pthread_cond_t *condition) {
    wakes_simulated_thread(condition, true);
    return REAL(pthread_cond_broadcast)(condition);
}

// MARK: Run loops

INTERPOSE(void *, CFRunLoopGetCurrent, void) {
    extern void *CFRunLoopGetMain(void);
    bool is_main;
    return TAKEN(is_main, &is_main) && is_main ? CFRunLoopGetMain() : REAL(CFRunLoopGetCurrent)();
}
INTERPOSE(void, CFRunLoopAddTimer, void *loop, void *timer, void *mode) {
    if (!TAKEN(add_timer, loop, timer)) REAL(CFRunLoopAddTimer)(loop, timer, mode);
}
INTERPOSE(void, CFRunLoopTimerSetNextFireDate, void *timer, double date) {
    REAL(CFRunLoopTimerSetNextFireDate)(timer, date);
    (void)TAKEN(move_timer, timer, date);
}
INTERPOSE(void, CFRunLoopTimerInvalidate, void *timer) {
    REAL(CFRunLoopTimerInvalidate)(timer);
    (void)TAKEN(invalidate_timer, timer);
}
INTERPOSE(void, CFRunLoopPerformBlock, void *loop, void *modes, void *block) {
    if (!TAKEN(perform, loop, block)) REAL(CFRunLoopPerformBlock)(loop, modes, block);
}
INTERPOSE(int32_t, CFRunLoopRunInMode, void *mode, double seconds, bool returns_after_work) {
    int32_t result;
    if (TAKEN(run_loop, mode, seconds, returns_after_work, &result)) return result;
    return REAL(CFRunLoopRunInMode)(mode, seconds, returns_after_work);
}
INTERPOSE(void, CFRunLoopStop, void *loop) {
    if (!TAKEN(stop_loop, loop)) REAL(CFRunLoopStop)(loop);
}
INTERPOSE(bool, _CFRunLoopFinished, void *loop, void *mode) {
    bool is_empty;
    return TAKEN(is_loop_empty, loop, mode, &is_empty) ? is_empty : REAL(_CFRunLoopFinished)(loop, mode);
}

// MARK: URLSession

#define SELF __attribute__((swift_context))

INTERPOSE(__attribute__((swiftcall)) void *, $s20FoundationNetworking10URLSessionC6sharedACvgZ, SELF void *class) {
    void *session;
    return TAKEN(shared_session, &session) ? session : REAL($s20FoundationNetworking10URLSessionC6sharedACvgZ)(class);
}

// A session reaches its HTTP loader through a class's table, and not through the linker.
typedef __attribute__((swiftcall)) void *(*initialiser)(void *, void *, void *, void *, SELF void *);
static initialiser original_initialiser, substitute_initialiser;
static void *substitute_class;

__attribute__((swiftcall)) static void *initialise(void *a, void *b, void *c, void *d, SELF void *class) {
    if (seam_current()) return substitute_initialiser(a, b, c, d, substitute_class);
    return original_initialiser(a, b, c, d, class);
}

void seam_substitute_class(void *original, void *substitute, size_t slot) {
    original_initialiser = ((initialiser *)original)[slot];
    substitute_initialiser = ((initialiser *)substitute)[slot];
    substitute_class = substitute;
    __atomic_store_n((initialiser *)original + slot, initialise, __ATOMIC_RELEASE);
}

#pragma clang attribute pop
