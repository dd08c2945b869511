// The program's own definitions win over the shared libraries', so every caller in the process lands here. seam.h has
// the rules. Nothing here decides anything: the model is in RunnelSimulation.

#define _GNU_SOURCE
#include "seam.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include "layouts.h"

// A sanitizer calls some of these functions before it is ready to watch them.
#pragma clang attribute push(__attribute__((disable_sanitizer_instrumentation)), apply_to = function)

#define LOAD(variable) __atomic_load_n(&variable, __ATOMIC_RELAXED)
#define STORE(variable, value) __atomic_store_n(&variable, value, __ATOMIC_RELAXED)

#define SWIFT __attribute__((swiftcall))
#define SELF __attribute__((swift_context))

/// A thread's use of a variable, which the compiler's hooks report.
typedef struct {
    seam_point point;
    void *variable;
    size_t size;
    /// Another thread's use of the variable at the same moment, if there has been one.
    seam_point rival;
} variable_use;

/// What the seam knows of a thread. Most of it is there to spare the commonest calls a visit to the model.
typedef struct {
    void *thread, *queue;
    bool is_main, excuses_escape;
    int id;
    seam_readings readings;
    /// How many locks it holds that the model cannot wait for.
    int hidden_locks;
    /// An `inout` change that the thread is making, and that is a data race unless it synchronises before it ends.
    variable_use contested;
} thread_state;

static seam_hooks hooks;
static __thread thread_state here __attribute__((tls_model("initial-exec")));
static seam_function job_runner;
static uint32_t first_task_number;
static bool has_outside_change;

// MARK: Inside and outside

__attribute__((swiftcall)) void *swift_task_getCurrent(void);
void *system_current_task(void) { return swift_task_getCurrent(); }

void seam_install(seam_hooks installed) { hooks = installed; }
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
    void *previous = here.thread;
    here.thread = thread;
    return previous;
}

// An actor that is shared with the outside can bring an outside task onto a simulation's thread.
void *seam_current(void) {
    if (!here.thread) return NULL;
    void *task = swift_task_getCurrent();
    return task && seam_task_owner(task) == seam_outside ? NULL : here.thread;
}

/// Offers a call to a hook, and says whether the hook took it.
#define TAKEN(hook, ...) \
    (__builtin_expect(here.thread != NULL, 0) && seam_current() && ({ \
         void *thread = seam_enter(NULL); \
         here.readings.count = 0; \
         bool is_taken = hooks.hook(thread, __VA_ARGS__); \
         seam_enter(thread); \
         is_taken; \
     }))

/// Reports an object that was signalled, left or resumed. Returns whether that woke a simulated thread.
static bool did_change(void *object) {
    bool woke;
    if (TAKEN(changed, object, &woke)) return woke;
    if (!LOAD(has_outside_change)) STORE(has_outside_change, true);
    return false;
}

bool seam_has_outside_change(void) { return LOAD(has_outside_change); }
bool seam_take_outside_change(void) {
    return LOAD(has_outside_change) && __atomic_exchange_n(&has_outside_change, false, __ATOMIC_SEQ_CST);
}

static int thread_id(void) { return here.id ?: (here.id = gettid()); }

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

const char *system_symbol_name(const void *address) {
    Dl_info image;
    return dladdr(address, &image) ? image.dli_sname : NULL;
}

const char *seam_bypassed_function(void) {
    extern const char *__start_runnel_seam[], *__stop_runnel_seam[];
    for (const char **name = __start_runnel_seam; name < __stop_runnel_seam; name++) {
        if (system_image_path(dlsym(RTLD_DEFAULT, *name)) != system_image_path(&hooks)) return *name;
        // A library that has renamed a function calls the new one, unseen.
        if (!dlsym(RTLD_NEXT, *name)) return *name;
    }
    return NULL;
}

// MARK: The calls. They are one unit with the above, so that a linker takes all of them or none.

#include "points.h"

#include "calls/clocks.h"
#include "calls/files.h"
#include "calls/locks.h"
#include "calls/memory.h"
#include "calls/queues.h"
#include "calls/repeating.h"
#include "calls/run_loops.h"
#include "calls/semaphores.h"
#include "calls/sources.h"
#include "calls/tasks.h"
#include "calls/test_frameworks.h"
#include "calls/threads.h"
#include "calls/url_session.h"

#pragma clang attribute pop
