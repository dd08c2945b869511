// The seam: definitions of the system's scheduling calls that take the place of the real ones, for the whole process.
//
// A thread that has entered a simulation has its calls offered to the hooks below. Every other thread goes straight to
// the real function. A hook runs as if outside, so it reaches the real functions by their usual names. It returns false
// to have the real function called after all.

#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <time.h>

#pragma clang assume_nonnull begin

typedef void (*seam_function)(void *_Nullable);
typedef void *_Nullable (*seam_thread_function)(void *_Nullable);
typedef enum __attribute__((enum_extensibility(closed))) seam_handler {
    seam_handler_event,
    seam_handler_cancel,
    seam_handler_registration
} seam_handler;
typedef enum __attribute__((enum_extensibility(closed))) seam_source_call {
    seam_source_call_set_timer,
    seam_source_call_merge,
    seam_source_call_cancel
} seam_source_call;

typedef enum __attribute__((enum_extensibility(closed))) seam_lock_kind {
    seam_lock_kind_mutex,
    seam_lock_kind_futex,
    seam_lock_kind_reading,
    seam_lock_kind_writing
} seam_lock_kind;

/// What a thread is about to do, or has just done, where it may be overtaken.
typedef enum __attribute__((enum_extensibility(closed))) seam_point_kind {
    seam_point_kind_lock,
    seam_point_kind_unlock,
    seam_point_kind_unlocked,
    seam_point_kind_sync,
    seam_point_kind_synced,
    seam_point_kind_wait,
    seam_point_kind_yield,
    seam_point_kind_actor,
    seam_point_kind_atomic,
    seam_point_kind_read,
    seam_point_kind_write,
    /// A variable is about to be passed `inout`.
    seam_point_kind_change,
    // The rest set other work going, so they count when a library makes them for the app.
    seam_point_kind_signal,
    seam_point_kind_dispatch,
    seam_point_kind_resume,
    seam_point_kind_send
} seam_point_kind;

enum { seam_point_depth = 4 };
/// The model hears of this many visits to one place, and then of ever fewer.
static const uint32_t seam_visits_in_full = 32;

typedef struct {
    seam_point_kind kind;
    /// The lock, queue, semaphore, actor or variable, if there is one.
    uintptr_t subject;
    /// The app's innermost frames, and then zeros.
    uintptr_t frames[seam_point_depth];
    /// The role of the first frame, which stands for its function's name.
    uint16_t function;
    /// How often this schedule has come here by way of these frames, from 1.
    uint32_t visit;
    /// Whether the thread is waiting for another by spinning.
    bool gives_way;
} seam_point;

/// What a piece of code's calls mean. The system's are never points. A library's are if they set other work going for the
/// app, and a wrapper's are if the app called it. The app's own roles are numbers from `seam_role_app` up.
static const uint16_t seam_role_system = 0, seam_role_library = 1, seam_role_wrapper = 2, seam_role_app = 4;
/// A wrapper that keeps no frame pointer.
static const uint16_t seam_role_frameless_wrapper = 3;

/// A function's file and name. The path is empty for the program itself, and the name is null in a file that is
/// stripped.
typedef struct {
    const char *_Nullable path, *_Nullable name;
} seam_symbol;

/// A run of `count` readings of the clocks, `tick` apart and up to the times given, in nanoseconds.
typedef struct {
    int64_t count, tick, last_uptime, last_wall;
} seam_readings;

typedef struct {
    // Clocks and sleeps
    bool (*read_clock)(void *thread, bool is_wall, struct timespec *time);
    bool (*read_date)(void *thread, double *date);
    bool (*read_sleep_clock)(void *thread, double *uptime);
    bool (*sleep)(void *thread, double seconds);

    // Exploration. These are called only for what happens while `seam_set_has_rival` is on.
    bool (*reached_point)(void *thread, const seam_point *point);
    bool (*found_data_race)(void *thread, const seam_point *first, const seam_point *second);
    uint16_t (*role_of_code)(uintptr_t code);

    /// A task that has never been on a queue, since it began on an actor, is about to wait for a continuation.
    bool (*will_await)(void *thread, void *task);

    // Queues
    bool (*async)(void *thread, void *queue, void *block, bool is_barrier, void *_Nullable group);
    bool (*async_f)(void *thread, void *queue, void *_Nullable context, seam_function function);
    bool (*after)(void *thread, uint64_t when, void *queue, void *block);
    bool (*after_f)(void *thread, uint64_t when, void *queue, void *_Nullable context, seam_function function);
    bool (*sync)(void *thread, void *queue, void *block, bool is_barrier);
    bool (*apply)(void *thread, size_t count, void *_Nullable queue, void *block);
    bool (*cancel_block)(void *thread, void *block);
    bool (*is_on_queue)(void *thread, void *queue, bool *answer);
    bool (*current_queue)(void *thread, void *_Nullable *_Nonnull queue);

    // Semaphores and groups
    bool (*wait_semaphore)(void *thread, void *semaphore, uint64_t when, bool *is_met);
    bool (*wait_group)(void *thread, void *group, uint64_t when, bool *is_met);
    bool (*notify_group)(void *thread, void *group, void *queue, void *block);
    /// Follows the real call that signalled, left or resumed the object.
    bool (*changed)(void *thread, void *object, bool *woke);

    // Sources
    bool (*made_source)(void *thread, void *source, const void *type);
    bool (*set_handler)(void *thread, void *source, seam_handler which, void *_Nullable block);
    bool (*set_handler_f)(void *thread, void *source, seam_function _Nullable function);
    /// A timer source that is not simulated is being set.
    bool (*make_deadline_real)(void *thread, uint64_t *when);
    bool (*read_data)(void *thread, void *source, uintptr_t *value);
    /// Follows the real call, so the object may have been freed.
    bool (*released)(void *thread, void *object);

    // Threads and locks
    bool (*start_thread)(void *thread, seam_thread_function _Nonnull *_Nonnull main, void *_Nullable *_Nonnull context);
    bool (*started_process)(void *thread, pid_t process);
    /// The call at `caller` has woken a real thread.
    bool (*woke_real_thread)(void *thread, void *caller);
    bool (*is_main)(void *thread, bool *answer);
    bool (*read_specific)(void *thread, pthread_key_t key, void *_Nullable *_Nonnull value);
    bool (*set_specific)(void *thread, pthread_key_t key, void *_Nullable value);
    /// Returns true if the wait ran out.
    bool (*wait_lock)(void *thread, void *lock, seam_lock_kind kind, const struct timespec *_Nullable deadline);
    bool (*wait_condition)(
        void *thread, void *condition, pthread_mutex_t *mutex, const struct timespec *_Nullable deadline, void *caller,
        bool *is_met);

    // Run loops
    bool (*add_timer)(void *thread, void *loop, void *timer);
    bool (*move_timer)(void *thread, void *timer, double date);
    bool (*remove_timer)(void *thread, void *timer);
    bool (*perform)(void *thread, void *loop, void *block);
    bool (*run_loop)(void *thread, void *mode, double seconds, bool returns_after_work, int32_t *result);
    bool (*set_loop_of_source)(void *thread, void *source, void *_Nullable loop);
    bool (*signal_source)(void *thread, void *source);
    bool (*stop_loop)(void *thread, void *loop);
    bool (*is_loop_empty)(void *thread, void *loop, void *mode, bool *answer);

    // Files
    /// The write is not certain for a file that is being closed.
    bool (*wrote_file)(void *thread, const struct stat *status, bool is_certain);
    bool (*redate_file)(void *thread, struct stat *status);

    /// Answers with a retained session.
    bool (*shared_session)(void *thread, void *_Nullable *_Nonnull session);

    // These are called from any thread, inside a simulation or not.
    /// A task that last ran in a simulation is to be enqueued from outside it.
    bool (*return_task)(void *queue, void *task, seam_function function);
    /// Called only while `seam_count_condition_waiters` stands above zero. It returns true if it woke a thread.
    bool (*signal_condition)(void *condition, bool wakes_all);
    /// Called only while `seam_set_has_sources` is on. It returns true if the source is simulated.
    bool (*call_source)(void *source, seam_source_call call, uint64_t first, uint64_t second);
    /// Called only while `seam_set_has_run_loops` is on. It returns true if the loop is simulated.
    bool (*add_to_loop)(void *loop, void *_Nullable block, void *_Nullable timer);
    /// A thread that is outside has stopped a loop, which a simulated thread may be running.
    void (*stopped_loop)(void *loop);
} seam_hooks;

void seam_install(seam_hooks hooks);

/// Puts the calling thread inside a simulation, or outside for null. Returns what it replaced.
void *_Nullable seam_enter(void *_Nullable thread);

/// What `seam_enter` was given, or null if the caller is outside, or runs a task that is.
void *_Nullable seam_current(void);

/// Says which queue the calling thread is on, and whether it stands in for the main thread.
void seam_set_place(void *_Nullable queue, bool is_main);

/// For a thread that has left its simulation part-way through a job.
void seam_forget_place(void);

/// Lets the calling thread read the clocks without a hook, until it next calls one.
void seam_grant_readings(seam_readings readings);

/// Says whether an exploration could run other work in place of the thread whose turn it is.
void seam_set_has_rival(bool has_any);
/// Forgets which places have been reached.
void seam_begin_schedule(void);

void seam_count_condition_waiters(intptr_t change);
void seam_set_has_sources(bool has_any);
void seam_set_has_run_loops(bool has_any);

/// Whether anything has been signalled, left or resumed outside a simulation, since the answer was last taken.
bool seam_has_outside_change(void);
bool seam_take_outside_change(void);

/// `dispatch_resume`, without that counting as such a change.
void seam_resume_unnoticed(void *queue);

/// Lets the `withoutActuallyEscaping` that next returns on this thread leave its closure with a task that never runs.
void seam_excuse_next_escape(void);

seam_symbol seam_symbol_at(uintptr_t address);

uintptr_t seam_stack_top(void);

/// Copies the caller's stack by its frame pointers, innermost first, and returns the count. Beside the address that each
/// function returns to, `async_frames` gets the word that is its async frame, if it has one.
size_t seam_copy_stack(uintptr_t *addresses, uintptr_t *_Nullable async_frames, size_t capacity);
/// The same, by unwinding. It is much slower, and gets past a library that keeps no frame pointer.
size_t seam_unwind_stack(uintptr_t *addresses, uintptr_t *async_frames, size_t capacity);

/// Whether many calls have come in this turn, and one of them from each address on the caller's stack.
bool seam_is_looping(uint64_t turn, uint64_t calls_before_a_loop);
/// Whether `seam_is_looping` has said yes in this turn.
bool seam_has_looped(uint64_t turn);

/// Call this before the process has made a set or a dictionary. With `is_always_alike`, addresses never affect their
/// order.
void seam_seed_hashing(uint64_t seed, bool is_always_alike);
/// While this is on, a new set's order does not depend on its address, and a simulation may answer for random numbers.
void seam_set_repeating(bool repeats);
bool seam_is_repeating(void);

/// Calls `handler` on a simulation's thread that crashes. If it returns, the process crashes as it would have.
typedef void (*seam_crash_handler)(const char *cause, uintptr_t code);
void seam_catch_crashes(seam_crash_handler handler);
/// Tells that handler that `code` is about to end the process, if there is one and this is a simulation's thread.
void seam_offer_crash(const char *cause, uintptr_t code);
/// Calls `function` with room set aside for that handler, so that it can run when the stack has overflowed.
void seam_call_with_signal_stack(seam_function function, void *_Nullable context);
/// What the Swift runtime has printed for fatal errors since the last call. The caller frees it.
char *_Nullable seam_take_fatal_message(void);
/// Has this process killed when the thread that started it ends.
void seam_end_with_parent(void);

/// The name of a function whose callers do not reach the seam's definition, if there is one.
const char *_Nullable seam_bypassed_function(void);

/// Makes the initialiser in word `slot` of a Swift class build a `substitute` instead, inside a simulation.
void seam_substitute_class(void *original, void *substitute, size_t slot);

// Each task carries its owner: nobody yet, the world outside, nobody ever again, or the number of a simulation.
static const uintptr_t seam_unowned = 0, seam_outside = 1, seam_abandoned = 2;

/// Teaches the seam to know tasks, from the first that a simulation makes. All older ones are outside.
void seam_learn_tasks(void *first, seam_function runner);
bool seam_runs_jobs(seam_function function);
uintptr_t seam_task_owner(void *task);

#pragma clang assume_nonnull end
