// The points inside a job at which an exploration may let other work in, as another core would.
//
// A call is a point if the app made it. The model hears of each place in the app a bounded number of times, however
// often a loop passes it. Only the thread whose turn it is comes here, unless the supervisor has taken the permit from
// one that is still running.

static bool has_rival;

void seam_set_has_rival(bool has_any) { STORE(has_rival, has_any); }

// MARK: Whose call it is

static uint16_t role_of(uintptr_t code) {
    // An address has 48 bits, which leaves room for its role.
    static uint64_t known[1 << 16];
    uint64_t *slot = &known[code * 0x9E3779B97F4A7C15 >> 48], entry = LOAD(*slot);
    if (entry >> 16 == code) return (uint16_t)entry;
    int error = errno;
    void *thread = seam_enter(NULL);
    uint16_t role = hooks.role_of_code(code);
    seam_enter(thread);
    errno = error;
    STORE(*slot, code << 16 | role);
    return role;
}

/// A walk up the stack, which fills in a point's frames.
typedef struct {
    seam_point *point;
    uintptr_t first_return;
    int depth, count;
} walk;

/// Returns whether to go on.
static bool take_step(walk *walk, uintptr_t code, uint16_t role) {
    bool is_passed_on = walk->count > 0 || walk->point->kind >= seam_point_kind_signal;
    if (role == seam_role_system || (role == seam_role_library && !is_passed_on)) return false;
    if (role >= seam_role_app) {
        if (walk->count == 0) walk->point->function = role;
        walk->point->frames[walk->count++] = code;
    }
    return walk->count < seam_point_depth && ++walk->depth < 48;
}

static _Unwind_Reason_Code take_unwound_step(struct _Unwind_Context *frame, void *context) {
    walk *walk = context;
    uintptr_t address = _Unwind_GetIP(frame);
    if (walk->first_return && address != walk->first_return) return _URC_NO_REASON;
    walk->first_return = 0;
    return take_step(walk, address - 1, role_of(address - 1)) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/// Fills in the app's frames, from the innermost outwards. Returns false if the call is not the app's.
static bool locate(seam_point *point, void *innermost) {
    if (here.hidden_locks > 0 || !seam_current()) return false;
    uintptr_t frame = (uintptr_t)innermost, last = 0, top = seam_stack_top();
    walk steps = {point, seam_stack_return(frame)};
    for (; seam_is_frame(frame, last, top); frame = seam_stack_caller(last = frame)) {
        uintptr_t code = seam_stack_return(frame) - 1;
        uint16_t role = role_of(code);
        if (role == seam_role_frameless_wrapper && steps.count == 0) {
            // The unwinder is a hundred times slower.
            _Unwind_Backtrace(take_unwound_step, &steps);
            break;
        }
        if (role == seam_role_frameless_wrapper || !take_step(&steps, code, role)) break;
    }
    return steps.count > 0;
}

// MARK: How often each place has been reached

enum { site_capacity = 1 << 14, most_sites = site_capacity * 3 / 4, visits_in_a_spin = 10000 };
static struct {
    uint64_t key;
    uint32_t schedule, visits;
} sites[site_capacity];
static uint32_t current_schedule = 1, site_count;

void seam_begin_schedule(void) { current_schedule++, site_count = 0; }

/// Returns zero for a new place, if there are too many.
static uint32_t count_visit(const seam_point *point) {
    uint64_t key = point->kind;
    for (int index = 0; index < seam_point_depth; index++) key = (key ^ point->frames[index]) * 0x9E3779B97F4A7C15;
    for (size_t index = key >> 32;; index++) {
        __typeof__(&sites[0]) site = &sites[index % site_capacity];
        if (site->schedule != current_schedule) {
            if (site_count >= most_sites) return 0;
            site_count++;
            *site = (__typeof__(*site)){key, current_schedule};
        }
        if (site->key == key) return ++site->visits;
    }
}

/// After a place's first visits, the model hears of a shrinking sample, which is the same on every run.
static void offer(seam_point *point) {
    if (!LOAD(has_rival)) return;
    uint32_t visit = point->visit = count_visit(point);
    if (!visit) return;
    point->gives_way = point->kind == seam_point_kind_yield || visit % visits_in_a_spin == 0;
    if (!point->gives_way && (visit * 0x9E3779B97F4A7C15 >> 32) % visit >= seam_visits_in_full) return;
    int error = errno;
    (void)TAKEN(reached_point, point);
    errno = error;
}

// MARK: The points

__attribute__((noinline, not_tail_called)) static void reach(seam_point_kind kind, const volatile void *subject, void *frame) {
    seam_point point = {.kind = kind, .subject = (uintptr_t)subject};
    if (!locate(&point, frame)) return;
    // A change that synchronises, such as `pthread_mutex_lock(&mutex)`, may be made from two threads.
    here.contested.variable = NULL;
    offer(&point);
}

#define IS_WATCHED (__builtin_expect(here.thread != NULL, 0) && (LOAD(has_rival) || here.contested.variable))

/// Use it in the very function that the app has called.
#define POINT(kind, subject) (IS_WATCHED ? reach(seam_point_kind_##kind, subject, __builtin_frame_address(0)) : (void)0)

INTERPOSE(int, sched_yield, void) {
    POINT(yield, NULL);
    return REAL(sched_yield)();
}

// Runnel's engine asks which thread it is on by this name when it is about to send, and at no other time.
INTERPOSE(unsigned long, thrd_current, void) {
    POINT(send, NULL);
    return pthread_self();
}

// MARK: Locks that the model cannot wait for. A thread that holds one is not overtaken.

// A global's initialiser also runs in only the first schedule that needs it, so a preemption inside it could not be
// replayed.
INTERPOSE(void, swift_once, void *token, seam_function initialise, void *context) {
    if (seam_once_is_done(token)) return;
    here.hidden_locks++;
    REAL(swift_once)(token, initialise, context);
    here.hidden_locks--;
}

// `print` describes its values under this.
INTERPOSE(void, flockfile, FILE *file) {
    REAL(flockfile)(file);
    here.hidden_locks++;
}
INTERPOSE(void, funlockfile, FILE *file) {
    here.hidden_locks--;
    REAL(funlockfile)(file);
}
